package moves

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Set is the moves of one call.
type Set struct {
	From, To Template
	// FromCount says that the old keys are count indexes.
	FromCount bool
	Renames   []Rename
}

// A Rename is an old key, its new one, and where the user gave them.
type Rename struct {
	Place    *fault.Place
	From, To string
}

// moves reports whether a rename needs a block.
func (s *Set) moves(r Rename) bool {
	everyKeyMoves := s.FromCount || s.From != s.To
	return everyKeyMoves || r.From != r.To
}

// Check finds what the engine would refuse. It looks for chains only if the addresses and FromCount are
// settled.
func (s *Set) Check(faults *fault.List, settled bool) {
	areKnown := s.From != (Template{}) && s.To != (Template{})
	if areKnown && s.From.module != s.To.module {
		faults.Add(fault.In("to", "one address is a resource and the other a module, and the engine moves only like to like. "+
			"To move a resource into or out of a module, name the resource there: \"module.bucket%s.aws_s3_bucket.this\".", mark))
	}
	arrivals := make(map[string]Rename, len(s.Renames))
	for _, this := range s.Renames {
		faults.Add(cmp.Or(value.CheckKey(this.Place, this.From), value.CheckKey(this.Place, this.To)))
		if other, taken := arrivals[this.To]; taken {
			faults.Add(fault.In("renames", "two keys move to %q:\n  %s\n  %s\nGive each a new key of its own.", this.To, other.Place, this.Place))
		}
		arrivals[this.To] = this
		if s.FromCount && !IsIndex(this.From) {
			faults.Add(fault.At(this.Place, "is not a count index. With from_count, the old keys are 0, 1, 2 and so on."))
		}
	}
	if canChain := !s.FromCount && s.From == s.To; !settled || !canChain {
		return
	}
	for _, second := range s.Renames {
		if first, ok := arrivals[second.From]; ok && s.moves(second) {
			faults.Add(fault.At(first.Place, "moves to %q, and %s moves on to %q. The engine refuses a move from a key that is still in use. "+
				"Choose new keys that no instance has today, or move through such keys in two applies.", first.To, second.Place, second.To))
		}
	}
}

// Write gives the blocks, in the order of their old keys.
func (s *Set) Write() (string, *fault.Fault) {
	renames := slices.DeleteFunc(slices.Clone(s.Renames), func(r Rename) bool { return !s.moves(r) })
	bytes := len(renames) * (len(block) + len(s.From.instance("")) + len(s.To.instance("")))
	for _, this := range renames {
		bytes += len(this.From) + len(this.To)
	}
	if f := cmp.Or(limit.Entries("renames", float64(len(renames))), limit.ResultSize("renames", float64(bytes))); f != nil {
		return "", f
	}
	slices.SortFunc(renames, func(a, b Rename) int {
		if s.FromCount && len(a.From) != len(b.From) {
			return cmp.Compare(len(a.From), len(b.From))
		}
		return cmp.Compare(a.From, b.From)
	})
	all := make([]Move, len(renames))
	for i, this := range renames {
		if !s.FromCount {
			this.From = fault.Literal(this.From)
		}
		all[i] = Move{From: s.From.instance(this.From), To: s.To.instance(fault.Literal(this.To))}
	}
	return Blocks(all), nil
}

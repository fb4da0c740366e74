package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

var movedBlocks = &Operation{
	Name:    "moved_blocks",
	Summary: "The text of the `moved` blocks that re-key a resource or module without destroying anything.",
	Description: "A key that does not change gives no block. Two keys moved to one are an error, and so is a chain or a swap " +
		"(`a` to `b`, `b` to `c`), which the engine refuses while `b` is still in use.\n\n" +
		"With the option `to`, the instances move to another address. Every key then gets a block, and a chain is no fault.",
	Params: []Param{
		{"address", cty.String, "The resource or module, without an instance key: `\"aws_subnet.this\"`, `\"module.network\"`. " +
			"If the key does not go at the end, mark its place with `[{key}]`: `\"module.bucket[{key}].aws_s3_bucket.this\"`. After that mark, the address may end in an instance key."},
		{"renames", cty.DynamicPseudoType, "A map from each old key to its new one. With `to`, it may be a list of keys that stay as they are."},
	},
	Options: []Param{
		{"from_count", cty.Bool, "Whether the old keys are `count` indexes. Each of them then gets a block. It must be given if every old key is a whole number."},
		{"to", cty.String, "The new address, written as `address` is. One that equals `address` counts as left out."},
	},
	Returns: cty.String,
	compile: compileMoves,
}

func compileMoves(s *settings) job {
	var set moves.Set
	// While an address or from_count is unknown, what looks like a chain may be none.
	modeKnown := s.readsCleanly(func() {
		set.FromCount = s.flag("from_count", false)
		if n, ok := s.setting("to"); ok {
			set.To, _ = parsed(s, n, moves.ParseTemplate)
		}
	})
	addressKnown := s.readsCleanly(func() {
		if n, ok := s.setting("address"); ok {
			set.From, _ = parsed(s, n, moves.ParseTemplate)
		}
	})
	if !s.given("to") {
		set.To = set.From
	}
	targetKnown := addressKnown || !s.given("to")
	settled := modeKnown && targetKnown

	const example = `{ old = "new" }; for a list, { for i, key in list : i => key }`
	if n, ok := s.setting("renames"); ok && value.IsSequence(n.Value.Type()) {
		s.readKeptKeys(&set, n, settled)
	} else {
		var oldKeys []string
		for from, n := range s.object("renames", example) {
			if to, ok := s.source(n); ok {
				set.Renames = append(set.Renames, moves.Rename{Place: n.Place, From: from, To: to.Text})
			}
			oldKeys = append(oldKeys, from)
		}
		if moves.AllIndexes(oldKeys) && !s.given("from_count") {
			s.Faults.Add(fault.In("renames", "every old key is a whole number, which may be a count index, as in [0], or a key of for_each, as in [\"0\"]. "+
				"A block for the wrong one moves nothing, and the instance is destroyed. "+
				"Add the option from_count: true if the instances were made by count, and false if by for_each."))
			settled = false
		}
	}
	set.Check(&s.Faults, settled)
	return func(r *fault.Report) cty.Value {
		text, f := set.Write()
		r.Faults.Add(f)
		return cty.StringVal(text)
	}
}

// readKeptKeys reads renames that are a list of keys.
func (s *settings) readKeptKeys(set *moves.Set, list value.Node, settled bool) {
	switch {
	case set.FromCount:
		s.Faults.Add(fault.At(list.Place, "is a list. With from_count, write a map from each index to its key: { for i, key in list : i => key }."))
		return
	case settled && set.To == set.From:
		s.Faults.Add(fault.At(list.Place, "is a list, whose keys stay as they are, so nothing would move. Add the option to with the new address, or write a map, such as { old = \"new\" }."))
		return
	}
	seen := map[string]bool{}
	for n := range list.Items() {
		if key, ok := s.source(n); ok && !seen[key.Text] {
			seen[key.Text] = true
			set.Renames = append(set.Renames, moves.Rename{Place: n.Place, From: key.Text, To: key.Text})
		}
	}
}

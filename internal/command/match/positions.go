package match

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A repeat is the keys of one block in one instance of its module, as they were and as they will be. Only all of
// them together show whether a key of for_each is a position: "1" is one beside "0", and "443" is none.
type repeat struct{ old, new *keySet }

type keySet struct {
	all map[string]bool
	// indexes counts the keys that are an index, and suffixed those that end in one.
	indexes, suffixed int
	fromZero          bool
}

// repeatsOf gives the repeat of each step of each object.
func repeatsOf(planned []*plan.Object) [][]*repeat {
	type place struct {
		parent    *repeat
		parentKey string
		block     moves.Step
	}
	known, all := map[place]*repeat{}, make([][]*repeat, len(planned))
	for i, o := range planned {
		var at place
		for _, step := range o.Address {
			at.block = moves.Step{Kind: step.Kind, Name: step.Name, Repeat: step.Repeat}
			r := known[at]
			if r == nil {
				r = &repeat{&keySet{all: map[string]bool{}}, &keySet{all: map[string]bool{}}}
				known[at] = r
			}
			if o.Action != plan.Create {
				r.old.add(step.Key)
			}
			if o.Action != plan.Delete {
				r.new.add(step.Key)
			}
			all[i], at = append(all[i], r), place{parent: r, parentKey: step.Key}
		}
	}
	return all
}

func (s *keySet) add(key string) {
	if s.all[key] {
		return
	}
	s.all[key] = true
	if moves.IsIndex(key) {
		s.indexes++
	}
	if last := lastWord(key); moves.IsIndex(last) {
		s.suffixed++
		s.fromZero = s.fromZero || last == "0"
	}
}

// areIndexes reports whether the keys are those of { for i, v in list : i => v }.
func (s *keySet) areIndexes() bool { return s.fromZero && s.indexes == len(s.all) }

// dropsIndexes reports whether keys such as "web-0" and "web-1" give way to keys that end in no number.
func (r *repeat) dropsIndexes() bool {
	return r.old.fromZero && r.old.suffixed == len(r.old.all) && r.new.suffixed == 0
}

func lastWord(key string) string {
	if all := words.Of(key); len(all) > 0 {
		return all[len(all)-1]
	}
	return ""
}

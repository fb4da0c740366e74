package match

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// imports gives what starts each new allocation from the values that its readers have today, and says why any
// cannot be started. An allocation is imported whole or not at all, since it cannot be imported twice.
func (p *pairing) imports(doubts []doubt) ([]blocks.Import, map[*object]string) {
	allocations, unsettled := p.newAllocations(), map[*object]string{}
	if len(allocations) == 0 {
		return nil, unsettled
	}
	live := p.liveValues(unsettled)
	for _, d := range doubts {
		for _, heir := range d.candidates {
			for _, t := range heir.allocatedTerms() {
				if p.isLeft(t.follows.allocation) && unsettled[t.follows.allocation] == "" {
					unsettled[t.follows.allocation] = fmt.Sprintf("%s reads it, and it is not known which object that is.", heir.Name)
				}
			}
		}
	}

	var all []blocks.Import
	needed := false
	for _, o := range allocations {
		if len(live[o]) == 0 || unsettled[o] != "" {
			continue
		}
		next := importOf(o, live[o])
		if refusal := p.refusalOf(next); refusal != "" {
			unsettled[o] = "it refuses the values that its readers have. " + refusal
			continue
		}
		all = append(all, next)
		for key, value := range live[o] {
			needed = needed || o.Allocation.After[key] != value
		}
	}
	if !needed {
		return nil, unsettled
	}
	return all, unsettled
}

// liveValues gives, for each key of each new allocation, the value that the kept objects which read it have today.
func (p *pairing) liveValues(unsettled map[*object]string) map[*object]map[string]string {
	live := map[*object]map[string]string{}
	for old, heir := range p.kept() {
		for _, t := range heir.allocatedTerms() {
			f := t.follows
			if !f.exact || !p.isLeft(f.allocation) {
				continue
			}
			leaf, found := counterpart(old, heir, t)
			value, fits := strings.CutPrefix(leaf.Text, f.prefix)
			if value, ends := strings.CutSuffix(value, f.suffix); found && fits && ends && value != "" {
				if live[f.allocation] == nil {
					live[f.allocation] = map[string]string{}
				}
				switch earlier, seen := live[f.allocation][f.key]; {
				case leaf.Secret || t.Secret || f.allocation.Allocation.Secret:
					unsettled[f.allocation] = fmt.Sprintf("what %s reads of it is sensitive, "+
						"and an import block would show it.", heir.Name)
				case seen && earlier != value:
					unsettled[f.allocation] = fmt.Sprintf("%s and another reader of the key %q have different values today.", heir.Name, f.key)
				default:
					live[f.allocation][f.key] = value
				}
			}
		}
	}
	return live
}

// counterpart finds the old leaf that a term takes the place of. In a list, that is the one which no literal
// accounts for. Where there are more, it is the one at the same index, unless the list holds several of the
// allocation's values: their order may have changed with the keys.
func counterpart(old, heir *object, t term) (plan.Leaf, bool) {
	others := heir.terms[t.Place]
	if slices.ContainsFunc(others, func(other term) bool {
		return other.Path != t.Path && other.kind == allocated && other.follows.allocation == t.follows.allocation
	}) {
		return plan.Leaf{}, false
	}
	spare := slices.DeleteFunc(slices.Clone(old.Before), func(leaf plan.Leaf) bool {
		accountsFor := func(other term) bool { return other.kind == literal && other.Text == leaf.Text }
		return leaf.Place != t.Place || slices.ContainsFunc(others, accountsFor)
	})
	for _, leaf := range spare {
		if len(spare) == 1 || leaf.Path == t.Path {
			return leaf, true
		}
	}
	return plan.Leaf{}, false
}

func importOf(o *object, values map[string]string) blocks.Import {
	entries := make([]string, 0, len(values))
	for _, key := range sortedKeys(values) {
		value := jsonString(values[key])
		if o.Allocation.Kind == plan.Numbers && json.Valid([]byte(values[key])) {
			value = values[key]
		}
		entries = append(entries, jsonString(key)+":"+value)
	}
	return blocks.Import{To: o.Name, ID: "{" + strings.Join(entries, ",") + "}", Values: values}
}

func jsonString(text string) string {
	spelt, _ := json.Marshal(text) // A string always has a JSON form.
	return string(spelt)
}

// refusalOf gives what the engine said of an import, if a plan has failed because of it.
func (w *world) refusalOf(wanted blocks.Import) string {
	for _, v := range w.rounds {
		if v.Failure != nil && v.Failure.About[wanted.To] != "" && slices.ContainsFunc(v.Trial.Imports, wanted.Equal) {
			return v.Failure.About[wanted.To]
		}
	}
	return ""
}

// checkReaders notes each new allocation that would still change a live value in the last plan.
func (p *pairing) checkReaders(last *view, unsettled map[*object]string) {
	check := func(old, heir *object, planned *plan.Object) {
		for _, t := range heir.allocatedTerms() {
			from := t.follows.allocation
			i := slices.IndexFunc(planned.After, func(leaf plan.Leaf) bool { return leaf.Path == t.Path })
			if i < 0 || !p.isLeft(from) || unsettled[from] != "" || old.held[t.Place] == nil {
				continue
			}
			if !slices.ContainsFunc(old.held[t.Place], func(h held) bool { return h.Text == planned.After[i].Text }) {
				unsettled[from] = fmt.Sprintf("it would change the %s of %s, "+
					"and that does not show which value the key has today.", plan.Attribute(t.Place), old.Name)
			}
		}
	}
	for old, heir := range p.kept() {
		if planned := last.byName[heir.Name]; planned != nil {
			check(old, heir, planned)
		}
	}
	for _, dropped := range p.droppedPairs() {
		if planned := p.banned[dropped]; planned != nil {
			check(dropped.old, dropped.new, planned)
		}
	}
}

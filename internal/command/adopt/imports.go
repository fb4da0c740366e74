package adopt

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// Obstacles says of some allocations why they cannot keep the live values.
type Obstacles map[*facts.Object]string

// note keeps the first obstacle of an allocation.
func (all Obstacles) note(allocation *facts.Object, format string, args ...any) {
	if all[allocation] == "" {
		all[allocation] = fmt.Sprintf(format, args...)
	}
}

// Imports gives what starts each new allocation from the values that its readers have today.
//
// An allocation is imported whole or not at all, since it cannot be imported twice. So it waits while a reader is
// undecided: a created object that may yet turn out to be a live one.
func Imports(pairs *pairing.Pairing, undecided func() []*facts.Object) ([]blocks.Import, Obstacles) {
	allocations, obstacles := newAllocations(pairs), Obstacles{}
	if len(allocations) == 0 {
		return nil, obstacles
	}
	live := liveValues(pairs, obstacles)
	for _, o := range undecided() {
		for _, v := range o.Planned.Allocated() {
			if pairs.IsLeft(v.Follows.Allocation) {
				obstacles.note(v.Follows.Allocation, "%s reads it, and it is not known which object that is.", o.Name)
			}
		}
	}

	var all []blocks.Import
	isNeeded := false
	for _, o := range allocations {
		if len(live[o]) == 0 || obstacles[o] != "" {
			continue
		}
		next := importOf(o, live[o])
		if refusal := refusalOf(pairs.Facts.Rounds, next); refusal != "" {
			obstacles.note(o, "it refuses the values that its readers have. %s", refusal)
			continue
		}
		all = append(all, next)
		for key, value := range live[o] {
			isNeeded = isNeeded || o.Allocation.After[key] != value
		}
	}
	if !isNeeded {
		return nil, obstacles
	}
	return all, obstacles
}

// liveValues gives, for each key of each new allocation, the value that the kept objects which read it have today.
func liveValues(pairs *pairing.Pairing, obstacles Obstacles) map[*facts.Object]map[string]string {
	live := map[*facts.Object]map[string]string{}
	for from, to := range pairs.Kept() {
		for _, v := range to.Planned.Allocated() {
			allocation, key := v.Follows.Allocation, v.Follows.Key
			if !v.Follows.Exact || !pairs.IsLeft(allocation) {
				continue
			}
			leaf := counterpart(from, to, v)
			value := between(leaf.Text, v.Follows.Prefix, v.Follows.Suffix)
			if live[allocation] == nil {
				live[allocation] = map[string]string{}
			}
			switch earlier, seen := live[allocation][key]; {
			case value == "":
			case leaf.Secret, v.Secret, allocation.Allocation.Secret:
				obstacles.note(allocation, "what %s reads of it is sensitive, and an import block would show it.", to.Name)
			case seen && earlier != value:
				obstacles.note(allocation, "%s and another reader of the key %q have different values today.", to.Name, key)
			default:
				live[allocation][key] = value
			}
		}
	}
	return live
}

// between gives what a text has between a prefix and a suffix, or "" if it lacks either.
func between(text, prefix, suffix string) string {
	text, starts := strings.CutPrefix(text, prefix)
	if text, ends := strings.CutSuffix(text, suffix); starts && ends {
		return text
	}
	return ""
}

// counterpart finds the prior leaf that an allocated value takes the place of, or else gives an empty one.
//
// In a list, that is the one which no literal accounts for. Where there are more, it is the one at the same index,
// unless the list holds several of the allocation's values: their order may have changed with the keys.
func counterpart(from, to *facts.Object, v facts.PlannedValue) plan.Leaf {
	var literals []string
	for _, other := range to.Planned.Values[v.Place] {
		switch {
		case other.Kind == facts.Literal:
			literals = append(literals, other.Text)
		case other.Kind != facts.Allocated, other.Path == v.Path:
		case other.Follows.Allocation == v.Follows.Allocation:
			return plan.Leaf{}
		}
	}
	spare := slices.DeleteFunc(slices.Clone(from.Before), func(leaf plan.Leaf) bool {
		return leaf.Place != v.Place || slices.Contains(literals, leaf.Text)
	})
	for _, leaf := range spare {
		if len(spare) == 1 || leaf.Path == v.Path {
			return leaf
		}
	}
	return plan.Leaf{}
}

func importOf(o *facts.Object, values map[string]string) blocks.Import {
	entries := make([]string, 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := jsonString(values[key])
		if o.Allocation.Kind.Numeric && json.Valid([]byte(values[key])) {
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
func refusalOf(rounds []*facts.Round, wanted blocks.Import) string {
	for _, r := range rounds {
		if r.Refusal == nil || !slices.ContainsFunc(r.Imports, wanted.Equal) {
			continue
		}
		if message := r.Refusal.About[wanted.To]; message != "" {
			return message
		}
	}
	return ""
}

// CheckReader notes each new allocation that would still change a live value, where a plan has moved one object to
// the address of another and has this there.
func (all Obstacles) CheckReader(pairs *pairing.Pairing, from, to *facts.Object, planned *plan.Object) {
	for _, v := range to.Planned.Allocated() {
		prior := from.Prior.Values[v.Place]
		if prior == nil || !pairs.IsLeft(v.Follows.Allocation) {
			continue
		}
		i := slices.IndexFunc(planned.After, func(leaf plan.Leaf) bool { return leaf.Path == v.Path })
		if i >= 0 && !slices.ContainsFunc(prior, func(was facts.PriorValue) bool { return was.Text == planned.After[i].Text }) {
			all.note(v.Follows.Allocation, "it would change the %s of %s, and that does not show which value the key has today.",
				plan.Attribute(v.Place), from.Name)
		}
	}
}

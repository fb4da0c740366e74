package lookup

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A role is a place in the roles that a reference has reached. There is one for each place, so two
// references lead to the same place exactly when they lead to the same role.
type role struct {
	value.Node
	steps map[string]*role
	// spellings has its names by their canonical spelling, once case has been ignored.
	spellings map[string][]string
	// lastValue numbers the value that it was last put in, so that a tuple holds it once.
	lastValue int
}

// step gives the role under a name, or nil if it is known that there is none.
func (at *role) step(name string) *role {
	if next, ok := at.steps[name]; ok {
		return next
	}
	inner, found := value.Get(at.Value, name)
	if !found && at.Value.IsKnown() {
		return nil
	}
	if at.steps == nil {
		at.steps = map[string]*role{}
	}
	at.steps[name] = &role{Node: value.At(inner, at.Place.Key(name))}
	return at.steps[name]
}

// spelling gives the name under which the role has what a request asks for. Unless case is ignored, that is the same.
func (at *role) spelling(name string, c value.Comparison) (string, *fault.Fault) {
	hasNames := at.Value.Type().IsObjectType() || value.IsKnownMapping(at.Value)
	if !c.IgnoreCase || !hasNames {
		return name, nil
	}
	if at.spellings == nil {
		at.spellings = map[string][]string{}
		for _, own := range slices.Sorted(value.Names(at.Value)) {
			at.spellings[c.Canonical(own)] = append(at.spellings[c.Canonical(own)], own)
		}
	}
	switch found := at.spellings[c.Canonical(name)]; {
	case len(found) == 0:
		return name, nil
	case len(found) == 1 || !value.KnownNotNull(at.Value):
		return found[0], nil
	default:
		return name, fault.At(at.Place, "has %s, which are one name under ignore_case. Rename one, or take it out.", fault.Quoted(found))
	}
}

// missing is the fault of a request that asks this role for the first of some names, which it does not have.
func (at *role) missing(request *fault.Place, reference *pattern.Reference, names []string) *fault.Fault {
	f := fault.At(request, "asks for %q, through %q, but %s", names[0], reference.Text, at.Place)
	switch ty := at.Value.Type(); {
	case at.Value.IsNull():
		return f.And("is null. Give it a value, or take the request out.")
	case value.IsSequence(ty):
		return f.And("is a list, whose elements have no names. Key it first: flatten_map(list, \"{item:name}\", { value = \"item\" }).")
	case !value.IsMapping(ty):
		return f.And("is %s, which has no attributes. End the reference before that step.", value.Describe(at.Value))
	}
	f = f.And("has no such name. %s", fault.Choices{Given: names[0], Valid: value.Names(at.Value)})
	if len(names) > 1 && at.step(names[1]) != nil {
		return f.And("It has %q, the name after that: if it is the outputs of one module, make it a map of one: { name = module.x }.", names[1])
	}
	return f
}

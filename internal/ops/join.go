package ops

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

const joinExample = `{ from = var.nats, on = { zone = "{subnet.zone}" } }`

var joinAttrs = []string{"from", "on", "optional", "many"}

// readJoins reads the option join. A null join counts as left out.
func (s *settings) readJoins() (joins []walk.Join) {
	for name, n := range s.object("join", "{ nat = "+joinExample+" }") {
		switch {
		case n.Value.IsNull():
		case slices.Contains(joinAttrs[:2], name) && s.unnamedJoin():
			s.Faults.Add(fault.At(fault.Root("join"), "has from and on itself. Put them under the name of the new level: { nat = %s }.", joinExample))
			return nil
		case !pattern.IsLevelName(name):
			s.Faults.Add(fault.At(n.Place, "cannot be a level. %s", pattern.LevelNameRule))
		case s.isObject(n, joinExample):
			joins = append(joins, s.readJoin(pattern.Source{Text: name, Place: n.Place}, n))
		}
	}
	return joins
}

// unnamedJoin reports whether the option is one join, where it should be joins by their names.
func (s *settings) unnamedJoin() bool {
	_, hasFrom := value.Get(s.args["join"], "from")
	_, hasOn := value.Get(s.args["join"], "on")
	return hasFrom && hasOn
}

func (s *settings) readJoin(name pattern.Source, n value.Node) walk.Join {
	j := walk.Join{Name: name}
	for attr, one := range n.Attrs() {
		switch attr {
		case "from":
			j.From = one
		case "on":
			j.On = s.readMatches(one)
		case "optional":
			j.Optional = s.boolOf(one, false)
		case "many":
			j.Many = s.boolOf(one, false)
		default:
			s.Faults.Add(fault.At(n.Place, "has %q, which a join does not take. %s", attr, fault.Choices{Given: attr, Valid: slices.Values(joinAttrs)}))
		}
	}
	for _, required := range joinAttrs[:2] {
		if _, found := value.Get(n.Value, required); !found {
			s.Faults.Add(fault.At(n.Place, "has no %s. Write a join such as %s.", required, joinExample))
		}
	}
	if j.Many && !s.given("key") {
		s.Faults.Add(fault.At(n.Place, "has many = true, which needs a key that tells the matches apart. Add one that names the join, such as key = \"{subnet}/{%s}\".", name.Text))
	}
	return j
}

// readMatches reads a join's on: a template for each attribute, or a lone one for the name.
func (s *settings) readMatches(on value.Node) (matches []walk.Match) {
	const byName = "_key"
	add := func(attr string, n value.Node) {
		template, _ := parsed(s, n, pattern.ParseSought)
		match := walk.Match{Template: template}
		if strings.TrimSuffix(attr, "?") != byName {
			var f *fault.Fault
			match.Source = pattern.Source{Text: attr, Place: on.Place}
			match.Attr, f = pattern.ParseSteps(match.Source)
			s.Faults.Add(f)
		}
		matches = append(matches, match)
	}
	switch ty := on.Value.Type(); {
	case !s.known(on):
	case on.Value.IsNull(), value.IsSequence(ty), value.IsMapping(ty) && on.Value.LengthInt() == 0:
		s.Faults.Add(fault.At(on.Place, "must say what to compare. Write a template that the element's name must equal, such as \"{subnet.table}\", "+
			"or one for each of its attributes, such as { zone = \"{subnet.zone}\" }."))
	case value.IsMapping(ty):
		for attr, n := range on.Entries() {
			add(attr, n)
		}
	default:
		add(byName, on)
	}
	return matches
}

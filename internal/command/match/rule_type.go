package match

import (
	"iter"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// newType pairs the instances of a block that keeps its name and keys and changes its type, as from null_resource to
// terraform_data. It is moved whole, so the values of all must agree. A plan then shows whether the provider accepts it.
func newType(s *search) iter.Seq[[]proposal] {
	created := map[string][]*facts.Object{}
	for _, o := range s.Leftovers(s.Facts.Objects, facts.Created) {
		if len(s.Facts.PriorInstances(o.Planned.Block)) == 0 {
			created[untyped(o)] = append(created[untyped(o)], o)
		}
	}
	var pairs []pairing.Pair
	disagree := map[[2]string]bool{}
	for _, from := range s.Leftovers(s.Facts.Objects, facts.Deleted) {
		if len(created) == 0 || len(s.Facts.PlannedInstances(from.Prior.Block)) > 0 {
			continue
		}
		for _, to := range created[untyped(from)] {
			pairs = append(pairs, pairing.Pair{From: from, To: to})
			if !s.hasSameArguments(from, to) {
				disagree[[2]string{from.Prior.Block, to.Planned.Block}] = true
			}
		}
	}
	var proposals []proposal
	for _, p := range pairs {
		if !disagree[[2]string{p.From.Prior.Block, p.To.Planned.Block}] {
			explain := because(pairing.NewType, "same name and values in a new type")
			proposals = append(proposals, propose([]*facts.Object{p.From}, []*facts.Object{p.To}, explain))
		}
	}
	return once(proposals)
}

// untyped spells an address without the resource's type.
func untyped(o *facts.Object) string {
	resource := o.Address.Resource()
	resource.Kind = ""
	return o.Address.Module().String() + resource.String()
}

// hasSameArguments reports whether the prior object has each value that the new block sets, under the same last name.
// So triggers.zone agrees with triggers_replace.zone, and a bucket's bucket does not with a queue's name.
func (s *search) hasSameArguments(from, to *facts.Object) bool {
	lastName := func(place string) string { return strings.TrimPrefix(place, plan.Parent(place)) }
	prior, refers := map[[2]string]bool{}, false
	for place, values := range from.Prior.Values {
		for _, v := range values {
			prior[[2]string{lastName(place), v.Text}] = true
			refers = refers || len(v.Refs) > 0
		}
	}
	isCompared := false
	for place, values := range to.Planned.Values {
		if _, configured := to.Configured[plan.Attribute(place)]; !configured {
			continue
		}
		differs := func(v facts.PlannedValue) bool {
			if v.Kind == facts.Literal {
				return !prior[[2]string{lastName(place), v.Text}]
			}
			return !refers
		}
		if slices.ContainsFunc(values, differs) {
			return false
		}
		isCompared = true
	}
	hasOnlyID := len(from.Prior.Values) <= 1
	return isCompared || hasOnlyID
}

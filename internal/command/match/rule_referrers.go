package match

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// byReferrers pairs a deleted object with the address that kept objects now read wherever they held its id.
// All of them must agree.
func byReferrers(s *search) iter.Seq[[]proposal] {
	refersToLeftover := func(v facts.PriorValue) bool { return slices.ContainsFunc(v.Refs, s.IsLeft) }
	var proposals []proposal
	for was, is := range s.Kept() {
		for place, prior := range was.Prior.Values {
			if !slices.ContainsFunc(prior, refersToLeftover) || !s.isSameThing(was, is) {
				continue
			}
			for from, read := range s.nowRead(prior, is.Planned.Values[place]) {
				p := proposal{prior: pairing.SoleOf(from), planned: read, forPrior: []*facts.Object{from}}
				if to := read.Get(); to != nil {
					p.forPlanned, p.explain = []*facts.Object{to}, because(pairing.Referrer, is.Name+" refers to it")
				}
				proposals = append(proposals, p)
			}
		}
	}
	return once(proposals)
}

// isSameThing reports whether a kept object still stands for what it did. One that only keeps its index, while its
// values change, may stand for another element of the list.
func (s *search) isSameThing(was, is *facts.Object) bool {
	staysAtIndex := was == is && is.Planned.IsPositional()
	if staysAtIndex || s.Reason(was).Evidence == pairing.SameIndex {
		return !s.compare.DifferInText(was, is, likeness.Everything)
	}
	return !s.compare.WouldReplace(was, is)
}

// nowRead says, for each leftover that one place held, what is read there now. That is contested where it is something
// else, or is not known.
//
// It leaves out ids that shared the place with others of their block. A list's order changes with its keys, and the
// last id in it would be matched by elimination.
func (s *search) nowRead(prior []facts.PriorValue, planned []facts.PlannedValue) map[*facts.Object]pairing.Sole {
	var priorRefs, plannedRefs []*facts.Object
	for _, v := range prior {
		priorRefs = append(priorRefs, v.Refs...)
	}
	for _, v := range planned {
		plannedRefs = append(plannedRefs, v.Refs...)
	}
	resourceType, resource := (*facts.Object).Type, func(o *facts.Object) string { return o.Address.Resource().Block() }
	priorOfType, priorOfResource := pairing.SoleBy(priorRefs, resourceType), pairing.SoleBy(priorRefs, resource)
	plannedOfType, plannedOfResource := pairing.SoleBy(plannedRefs, resourceType), pairing.SoleBy(plannedRefs, resource)

	answers := map[*facts.Object]pairing.Sole{}
	for _, from := range priorRefs {
		if !s.IsLeft(from) || priorOfResource[resource(from)].HasOtherThan(from) {
			continue
		}
		to := plannedOfResource[resource(from)]
		if to.IsEmpty() && !priorOfType[from.Type()].HasOtherThan(from) {
			to = plannedOfType[from.Type()]
		}
		if to.Get() != nil && !facts.HasKind(planned, facts.Unknown) {
			answers[from] = to
		} else if readsSomethingElse(prior, planned) {
			answers[from] = pairing.Contested
		}
	}
	return answers
}

// readsSomethingElse reports whether a place that held just one id has one value now, which is not sure to be that id.
func readsSomethingElse(prior []facts.PriorValue, planned []facts.PlannedValue) bool {
	if len(prior) != 1 || len(planned) != 1 {
		return false
	}
	switch was, is := prior[0], planned[0]; {
	case was.Whole == "":
		return false
	case is.Kind == facts.Literal:
		return is.Text != was.Text
	default:
		return is.Kind == facts.Unknown || is.Kind == facts.Reference
	}
}

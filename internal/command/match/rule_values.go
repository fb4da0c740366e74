package match

import (
	"iter"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// sameValues pairs objects whose attributes and references agree, where no other object of the type fits.
func sameValues(s *search) iter.Seq[[]proposal] {
	return s.byValues(pairing.SameValues, s.compare.Exactly, tieBreaks)
}

// sameButChangedForAll passes over an updatable value that every instance has changed.
func sameButChangedForAll(s *search) iter.Seq[[]proposal] {
	return s.byValues(pairing.MostValues, s.compare.ChangedForAll, tieBreaks)
}

// sameButUpdatable passes over every value that can be updated.
func sameButUpdatable(s *search) iter.Seq[[]proposal] {
	return s.byValues(pairing.MostValues, s.compare.Updatable, tieBreaks)
}

// byValues makes one attempt for each way to break a tie between objects that agree.
func (s *search) byValues(evidence pairing.Evidence, leftOut func([]*facts.Object) likeness.Filter, ties []tieBreak) iter.Seq[[]proposal] {
	return func(yield func([]proposal) bool) {
		var classes []*likeness.Class
		for _, all := range s.OpenTypes() {
			if filter := leftOut(all); evidence == pairing.SameValues || leavesOutAny(filter, all) {
				classes = append(classes, s.compare.Classes(all, filter)...)
			}
		}
		if !slices.ContainsFunc(classes, s.hasLeftoversOnBothSides) {
			return
		}
		for _, tie := range ties {
			var attempt []proposal
			for _, class := range classes {
				attempt = append(attempt, s.proposeWithin(agreement{class, tie, evidence})...)
			}
			if !yield(attempt) {
				return
			}
		}
	}
}

// leavesOutAny reports whether a comparison differs from the exact one, which has been made.
func leavesOutAny(filter likeness.Filter, objects []*facts.Object) bool {
	isLeftOut := func(leaf plan.Leaf) bool { return filter(leaf.Place) }
	return slices.ContainsFunc(objects, func(o *facts.Object) bool {
		return slices.ContainsFunc(o.Before, isLeftOut) || slices.ContainsFunc(o.After, isLeftOut)
	})
}

func (s *search) hasLeftoversOnBothSides(class *likeness.Class) bool {
	return slices.ContainsFunc(class.Prior, s.IsLeft) && slices.ContainsFunc(class.Planned, s.IsLeft)
}

// An agreement is a class of objects that agree, narrowed by a tie-break.
type agreement struct {
	*likeness.Class
	tie      tieBreak
	evidence pairing.Evidence
}

// proposeWithin gives a proposal for each trait that objects on both sides of a class have.
func (s *search) proposeWithin(a agreement) []proposal {
	if len(a.Rivals) == 0 {
		return nil
	}
	explain := func(from, to *facts.Object) (pairing.Reason, bool) {
		return s.reasonFor(a, from, to), s.isEnough(a, from, to)
	}
	var all []proposal
	indexOf := map[string]int{}
	for _, o := range a.Planned {
		for _, trait := range a.tie.planned(s, o) {
			if _, seen := indexOf[trait]; !seen {
				indexOf[trait], all = len(all), append(all, proposal{explain: explain})
			}
			p := &all[indexOf[trait]]
			p.planned, p.forPlanned = p.planned.And(pairing.SoleOf(o)), append(p.forPlanned, o)
		}
	}
	if len(all) == 0 {
		return nil
	}
	// Prior is Rivals with some left out. A rival counts against a pair, and is never part of one.
	prior := a.Prior
	for _, o := range a.Rivals {
		isPrior := len(prior) > 0 && prior[0] == o
		if isPrior {
			prior = prior[1:]
		}
		for _, trait := range a.tie.prior(s, o) {
			if i, seen := indexOf[trait]; seen {
				if all[i].prior = all[i].prior.And(pairing.SoleOf(o)); isPrior {
					all[i].forPrior = append(all[i].forPrior, o)
				}
			}
		}
	}
	return all
}

// isEnough reports whether a pair is unique for a reason, and not only because little was compared.
func (s *search) isEnough(a agreement, from, to *facts.Object) bool {
	// That every difference could be updated is no reason to think two resources one.
	isUncompared := len(a.Agreeing) == 0 && a.evidence == pairing.MostValues
	if isUncompared && from.Prior.ResourceName() != to.Planned.ResourceName() {
		return false
	}
	if a.tie.says != "" {
		// Many blocks have the same keys. Only all values of a named object lead out of one that lives on.
		if a.evidence == pairing.SameValues && !from.Prior.Nameless {
			return true
		}
		isGone := len(s.Facts.PlannedInstances(from.Prior.Block)) == 0
		return isGone || from.Prior.ResourceName() == to.Planned.ResourceName()
	}
	if s.isNamed(from, to) {
		return true
	}
	if a.tie.withinBlock {
		return len(a.Agreeing) > 0 && !s.isLone(from, to)
	}
	if len(a.Agreeing) > 0 {
		return true
	}
	// Nothing was compared, as with two objects that hold only ids which are not known yet. Only an exact match between
	// related blocks will do, and not where an allocation is yet to supply the values that would tell them apart.
	if a.evidence != pairing.SameValues {
		return false
	}
	return s.Facts.AreRelated(from, to) && len(to.Planned.Allocated()) == 0
}

// isLone reports whether a block has only one instance, which would be unique whatever it held.
func (s *search) isLone(from, to *facts.Object) bool {
	return len(s.Facts.PriorInstances(from.Prior.Block)) == 1 || len(s.Facts.PlannedInstances(to.Planned.Block)) == 1
}

// reasonFor words what two objects agree in and what will change, as in "same cidr_block; tags will change".
func (s *search) reasonFor(a agreement, from, to *facts.Object) pairing.Reason {
	var parts, changed []string
	if len(a.Agreeing) > 0 {
		parts = append(parts, "same "+series(a.Agreeing))
	}
	if a.tie.says != "" {
		parts = append(parts, a.tie.says)
	}
	if len(parts) == 0 {
		parts = append(parts, "the only one like it")
	}
	for place := range s.compare.Differences(from, to) {
		changed = append(changed, plan.Attribute(place))
	}
	if len(changed) > 0 {
		parts = append(parts, series(changed)+" will change")
	}
	reason := pairing.Reason{Evidence: a.evidence, Text: strings.Join(parts, "; ")}
	if a.tie.isKey {
		reason.Evidence = keyEvidence(from)
	}
	return reason
}

func series(names []string) string {
	const most = 3
	if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > most {
		names = append(names[:most], "more")
	}
	return fault.Series(names, func(name string) string { return name })
}

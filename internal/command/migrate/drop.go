package migrate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A drop says why a pair is not to move.
type drop struct {
	// reason is for the user.
	reason string
	// planned is what a plan with the move had at the new address, if anything.
	planned *plan.Object
	// isFinal says that no other move could change the outcome.
	isFinal bool
	// isRefused says that the move fails a plan, so that it is no use to insist on it.
	isRefused bool
}

// reconsider gives dropped pairs another chance. One may have been replaced only for want of another move.
func (l *loop) reconsider() {
	maps.DeleteFunc(l.dropped, func(_ pairing.Ends, d drop) bool { return !d.isFinal })
}

func (l *loop) isReconsidering() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(l.dropped)), func(d drop) bool { return !d.isFinal })
}

// dropReplaced drops each move that a plan shows to keep nothing, and reports whether there was one. What the user
// has asked for stays, even if it is replaced.
func (l *loop) dropReplaced(pairs *pairing.Pairing, last *facts.Round) bool {
	before := len(l.dropped)
	for from, to := range pairs.Added() {
		ends := pairing.Ends{From: from.Name, To: to.Name}
		switch planned := last.At(to); {
		case planned == nil || !planned.Stays():
			l.dropped[ends] = drop{reason: "the engine does not move it to " + to.Name}
		case planned.Action == plan.Replace && !pairs.Reason(from).Evidence.IsFromUser():
			l.dropped[ends] = drop{reason: wouldBeReplaced(to, planned), planned: planned}
		}
	}
	return len(l.dropped) > before
}

// dropNewTypes drops the moves to another type that a refusal may be about, and reports whether there was one.
func (l *loop) dropNewTypes(pairs *pairing.Pairing, refusal *plan.Refusal) bool {
	var all, named []pairing.Pair
	for from, to := range pairs.Added() {
		if pairs.Reason(from).Evidence != pairing.NewType {
			continue
		}
		all = append(all, pairing.Pair{From: from, To: to})
		if strings.Contains(refusal.Message, from.Type()) && strings.Contains(refusal.Message, to.Type()) {
			named = append(named, all[len(all)-1])
		}
	}
	if len(named) == 0 {
		named = all
	}
	for _, p := range named {
		reason := "the engine or the provider refuses to move it to the type " + p.To.Type()
		l.dropped[p.Ends()] = drop{reason: reason, isFinal: true, isRefused: true}
	}
	return len(named) > 0
}

// dropCrossings refuses a move to another configuration of a provider, unless the user allows the object's loss.
func (l *loop) dropCrossings(pairs *pairing.Pairing) (dropped bool, err error) {
	for from, to := range pairs.Added() {
		if !facts.CrossesProviders(from, to) {
			continue
		}
		if !l.allowed.Fit(from.Name) && !l.allowed.Fit(to.Name) {
			return false, fmt.Errorf("%s is %s, but it was made through %s, and the new block uses %s. "+
				"A move across provider aliases plans as no change, and then looks for the object in the wrong region or account.\n"+
				"Give the new block the provider that the object has. If it is meant to be made anew, add --allow %s",
				from.Name, to.Name, from.OldProvider, to.Provider, blocks.ShellWord(rename.Literally(from.Name)))
		}
		l.dropped[pairing.Ends{From: from.Name, To: to.Name}] = drop{reason: "made anew through " + to.Provider, isFinal: true}
		dropped = true
	}
	return dropped, nil
}

// droppedPairs gives those whose deleted object has found no other address, in the plan's order.
func (l *loop) droppedPairs(pairs *pairing.Pairing) []pairing.Pair {
	var all []pairing.Pair
	for ends := range l.dropped {
		if from := l.facts.Named(ends.From); pairs.IsLeft(from) {
			all = append(all, pairing.Pair{From: from, To: l.facts.Named(ends.To)})
		}
	}
	slices.SortFunc(all, func(a, b pairing.Pair) int { return cmp.Or(a.From.ID-b.From.ID, a.To.ID-b.To.ID) })
	return all
}

func wouldBeReplaced(to *facts.Object, planned *plan.Object) string {
	return fmt.Sprintf("as %s it would be %s", to.Name, whyReplaced(planned))
}

func whyReplaced(o *plan.Object) string {
	switch {
	case o.Tainted:
		return "replaced, since it is tainted"
	case len(o.Forcing) > 0:
		return "replaced, for a change to " + strings.Join(slices.Compact(slices.Sorted(slices.Values(o.Forcing))), ", ")
	default:
		return "replaced"
	}
}

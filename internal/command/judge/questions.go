package judge

import (
	"slices"
	"sync"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A question is a deleted object, and the nearest created ones that could be it.
type question struct {
	from *facts.Object
	shortlist
	// since is the doubt that has raised it.
	since string
}

// mostOffered bounds the candidates of one question.
const mostOffered = 4

// Candidates gives the created objects that may yet turn out to be deleted ones, but for those whose loss is allowed.
func Candidates(pairs *pairing.Pairing, allowed rename.Patterns) []*facts.Object {
	var all []*facts.Object
	for _, q := range newReview(pairs).questions() {
		if !allowed.Fit(q.from.Name) {
			all = append(all, q.objects...)
		}
	}
	return all
}

// questions are in the plan's order.
func (r *review) questions() []*question {
	types := r.OpenTypes()
	if len(types) == 0 {
		return nil
	}
	var tests []func(from, to *facts.Object) bool
	for _, e := range r.excuses {
		tests = append(tests, e.tester(r))
	}
	isExcused := func(from, to *facts.Object) bool {
		return slices.ContainsFunc(tests, func(test func(from, to *facts.Object) bool) bool { return test(from, to) })
	}

	asked := map[*facts.Object]*question{}
	for _, all := range types {
		left := leftovers{deleted: r.Leftovers(all, facts.Deleted), created: r.Leftovers(all, facts.Created)}
		keys := sync.OnceValue(func() *keyIndex { return newKeyIndex(left.created) })
		left.near = func(from *facts.Object) []*facts.Object { return keys().near(from) }
		var finders []func(*facts.Object) shortlist
		for _, d := range r.doubts {
			finders = append(finders, d.finder(r, left))
		}
		for _, from := range left.deleted {
			if q := r.ask(from, finders, isExcused); q != nil {
				asked[from] = q
			}
		}
	}
	r.dropDependents(asked)
	r.addSiblings(asked)

	var all []*question
	for _, o := range r.Facts.Objects {
		if asked[o] != nil && !isStranded(o) {
			all = append(all, asked[o])
		}
	}
	return all
}

// ask gives the question about one object, if it has candidates that nothing excuses.
func (r *review) ask(from *facts.Object, finders []func(*facts.Object) shortlist, isExcused func(from, to *facts.Object) bool) *question {
	var best *question
	var least blockDistance
	hasSuccessor := false
	for i, find := range finders {
		found := find(from).filter(func(to *facts.Object) bool {
			excused := isExcused(from, to)
			hasSuccessor = hasSuccessor || excused
			return !excused && !facts.CrossesProviders(from, to)
		})
		// A nameless object agrees with every other of its kind. If one of them is meant to follow it, that settles it.
		if hasSuccessor && from.Prior.Nameless {
			found = found.filter(func(to *facts.Object) bool { return haveAlikeKeys(from, to) })
		}
		if len(found.objects) == 0 {
			continue
		}
		q := &question{from, nearestOf(from, found), r.doubts[i].says}
		if d := distanceBetween(from, q.objects[0]).blocks; best == nil || d < least {
			best, least = q, d
		}
		// Where a named object's own values point at a candidate, no weaker doubt has a nearer one.
		if !from.Prior.Nameless || least == sameBlockAndModule {
			break
		}
	}
	return best
}

package judge

import (
	"slices"
	"sync"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A question is a deleted object, and the nearest created ones that could be it.
type question struct {
	from *facts.Object
	nearby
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
		var finders []func(*facts.Object) nearby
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
func (r *review) ask(from *facts.Object, finders []func(*facts.Object) nearby, isExcused func(from, to *facts.Object) bool) *question {
	var best *question
	hasSuccessor := false
	for i, find := range finders {
		found := find(from).only(func(to *facts.Object) bool {
			excused := isExcused(from, to)
			hasSuccessor = hasSuccessor || excused
			return !excused && !facts.CrossesProviders(from, to)
		})
		// A nameless object agrees with every other of its kind. If one of them is meant to follow it, that settles it.
		if hasSuccessor && from.Prior.Nameless {
			found = found.only(func(to *facts.Object) bool { return haveAlikeKeys(from, to) })
		}
		if len(found.objects) == 0 {
			continue
		}
		q := &question{from, nearestOf(from, found), r.doubts[i].says}
		if best == nil || distance(from, q.objects[0])[0] < distance(from, best.objects[0])[0] {
			best = q
		}
		// Where a named object's own values point at a candidate, no weaker doubt has a nearer one.
		if !from.Prior.Nameless || distance(from, best.objects[0])[0] == 0 {
			break
		}
	}
	return best
}

func nearestOf(from *facts.Object, found nearby) nearby {
	distances := map[*facts.Object][2]int{}
	for _, to := range found.objects {
		distances[to] = distance(from, to)
	}
	least := distances[slices.MinFunc(found.objects, func(a, b *facts.Object) int {
		da, db := distances[a], distances[b]
		return slices.Compare(da[:], db[:])
	})]
	examined := len(found.objects)
	found = found.only(func(to *facts.Object) bool { return distances[to] == least })
	// If some have a nearer key than the others, they came from the index of keys, which has no more like them.
	found.more = found.more && len(found.objects) == examined || len(found.objects) > mostOffered
	found.objects = found.objects[:min(len(found.objects), mostOffered)]
	return found
}

// dropDependents takes back the questions about objects that belong to one which is meant to give way. A record's
// health check holds only an id, which is unknown for the new record. It goes when its record does.
func (r *review) dropDependents(asked map[*facts.Object]*question) {
	hasCreated := map[string]bool{}
	for _, o := range r.Leftovers(r.Facts.Objects, facts.Created) {
		hasCreated[o.Planned.Block] = true
	}
	meant := slices.DeleteFunc(r.Leftovers(r.Facts.Objects, facts.Deleted), func(o *facts.Object) bool { return asked[o] != nil })
	for i := 0; i < len(meant); i++ {
		if !hasCreated[meant[i].Prior.Block] {
			continue
		}
		for _, o := range meant[i].Prior.Referrers {
			if q := asked[o]; q != nil && belongsTo(q, meant[i]) {
				delete(asked, o)
				meant = append(meant, o)
			}
		}
	}
}

// belongsTo reports whether an object that is asked about is under the key of one that it refers to, and has no name of
// its own that the candidate keeps.
func belongsTo(q *question, referent *facts.Object) bool {
	own, other := q.from.Prior, referent.Prior
	// A password may be rotated while what uses it is renamed.
	if other.Nameless {
		return false
	}
	for _, leaf := range q.from.Before {
		isOwnName := isName(leaf.Place) || isID(q.from, leaf)
		if isOwnName && has(q.objects[0].After, valueOf(leaf)) {
			return false
		}
	}
	if len(other.Names) > 0 {
		return identity.Among(other.Names, own.Names)
	}
	return other.NeedsIndex && own.Spelling == other.Spelling
}

// addSiblings asks the same of the other objects under a key whose question has one candidate, so that one answer
// serves them all.
func (r *review) addSiblings(asked map[*facts.Object]*question) {
	created := r.Leftovers(r.Facts.Objects, facts.Created)
	inBlock := pairing.SoleBy(created, func(o *facts.Object) string { return o.Planned.Block + " " + o.Planned.Spelling })
	created = slices.DeleteFunc(created, func(o *facts.Object) bool { return len(r.Facts.PriorInstances(o.Planned.Block)) > 0 })
	inNewBlock := pairing.SoleBy(created, func(o *facts.Object) string { return o.Type() + " " + o.Planned.Spelling })
	deleted := r.Leftovers(r.Facts.Objects, facts.Deleted)
	// newKeys has the one key that the questions under each old key point to. It is "" where they disagree.
	newKeys := map[string]string{}
	for _, o := range deleted {
		if q := asked[o]; q != nil && q.pointsToName() {
			next := q.objects[0].Planned.Spelling
			if earlier, seen := newKeys[o.Prior.Spelling]; seen && earlier != next {
				next = ""
			}
			newKeys[o.Prior.Spelling] = next
		}
	}
	for _, o := range deleted {
		next := newKeys[o.Prior.Spelling]
		to := inBlock[o.Prior.Block+" "+next].Get()
		if !r.isDeclared(o.Prior.Block) {
			to = inNewBlock[o.Type()+" "+next].Get()
		}
		if next == "" || to == nil {
			continue
		}
		switch q := asked[o]; {
		case facts.CrossesProviders(o, to):
		case q == nil:
			asked[o] = &question{o, nearby{objects: []*facts.Object{to}}, "another object under its key may be renamed"}
		case !q.isSole():
			q.nearby = nearby{objects: []*facts.Object{to}}
		}
	}
}

func (q *question) isSole() bool { return len(q.objects) == 1 && !q.more }

// pointsToName reports whether a question has one candidate, from one name to another.
func (q *question) pointsToName() bool {
	if !q.isSole() || q.from.Prior.NeedsIndex {
		return false
	}
	return len(q.from.Prior.Names) > 0 && len(q.objects[0].Planned.Names) > 0
}

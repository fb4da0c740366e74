package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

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
		if isOwnName && has(q.objects[0].After, leaf.PlacedText()) {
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
			asked[o] = &question{o, shortlist{objects: []*facts.Object{to}}, "another object under its key may be renamed"}
		case !q.isSole():
			q.shortlist = shortlist{objects: []*facts.Object{to}}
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

package migrate

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
)

// A guesser pairs leftovers for a probe. Only an object that is not replaced shows its id, so good guesses show a
// whole chain in one plan. The best guess is that resources which had the same index now have the same key.
type guesser struct {
	*pairing.Pairing
	guesses []pairing.Pair
	// became has the new keys that each old key has been paired with.
	became map[string][]string
}

// scopes are where to look for a partner: in a resource of the same name, and then in any of the type.
var scopes = []func(*facts.Object) string{
	func(o *facts.Object) string { return o.Address.Resource().Block() },
	(*facts.Object).Type,
}

// guess pairs the leftovers, and says how many of the first pairs are alike. With untriedFirst, the addresses that
// earlier probes have left out have their turn.
func (l *loop) guess(proved *pairing.Pairing, untriedFirst bool) (guesses []pairing.Pair, alike int) {
	g := &guesser{Pairing: proved.Clone(), became: map[string][]string{}}
	for from, to := range proved.Added() {
		g.learn(from, to)
	}
	passes := []func(*facts.Object) bool{func(o *facts.Object) bool { return facts.Created(o) && l.isUntried(o) }, facts.Created}
	if !untriedFirst {
		passes = passes[1:]
	}
	compare := likeness.New(proved)
	for _, wanted := range passes {
		var classes []*likeness.Class
		for _, all := range proved.OpenTypes() {
			left := slices.Concat(g.Leftovers(all, facts.Deleted), g.Leftovers(all, wanted))
			classes = append(classes, compare.Classes(left, compare.Updatable(all))...)
		}
		// The classes with most evidence go first, so that the others can follow their keys.
		slices.SortStableFunc(classes, func(a, b *likeness.Class) int { return len(b.Agreeing) - len(a.Agreeing) })
		for _, scope := range scopes {
			for _, class := range classes {
				g.pairUp(class.Prior, class.Planned, scope)
			}
		}
	}
	alike = len(g.guesses)

	// The rest differ, and show which attributes can be updated.
	for _, all := range proved.OpenTypes() {
		for _, scope := range scopes {
			g.pairUp(g.Leftovers(all, facts.Deleted), g.Leftovers(all, facts.Created), scope)
		}
	}
	return g.guesses, alike
}

// pairUp pairs objects of the same scope: by their keys where it can, and else in order.
func (g *guesser) pairUp(deleted, created []*facts.Object, scope func(*facts.Object) string) {
	byKey := group.By(created, func(o *facts.Object) string { return scope(o) + " " + o.Planned.Spelling })
	for _, from := range deleted {
		for _, key := range append(slices.Clone(g.became[from.Prior.Spelling]), from.Prior.Spelling) {
			g.take(from, g.next(byKey, scope(from)+" "+key))
		}
	}
	inOrder := group.By(created, scope)
	for _, from := range deleted {
		g.take(from, g.next(inOrder, scope(from)))
	}
}

// next gives the first created object in a queue that has no partner yet.
func (g *guesser) next(queues map[string][]*facts.Object, name string) *facts.Object {
	for len(queues[name]) > 0 && !g.IsLeft(queues[name][0]) {
		queues[name] = queues[name][1:]
	}
	if len(queues[name]) == 0 {
		return nil
	}
	return queues[name][0]
}

// take adds a guess. An allocation is never guessed: it shows no id, and refuses arguments that are not its own.
func (g *guesser) take(from, to *facts.Object) {
	switch {
	case !g.IsFree(from, to), !g.Facts.AreRelated(from, to):
	case from.Allocation != nil, facts.CrossesProviders(from, to):
	default:
		g.Add(from, to, pairing.Reason{Evidence: pairing.Guess})
		g.learn(from, to)
		g.guesses = append(g.guesses, pairing.Pair{From: from, To: to})
	}
}

func (g *guesser) learn(from, to *facts.Object) {
	const most = 8
	old, next := from.Prior.Spelling, to.Planned.Spelling
	if keys := g.became[old]; len(keys) < most && !slices.Contains(keys, next) {
		g.became[old] = append(keys, next)
	}
}

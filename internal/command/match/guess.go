package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// A guesser pairs leftovers for a probe. Only an object that is not replaced shows its id, so good guesses show a
// whole chain in one plan. The best guess is that resources which had the same index now have the same key.
type guesser struct {
	*pairing
	guesses []pair
	// became has the new keys that each old key has been paired with.
	became map[string][]string
}

// guess pairs the leftovers, and says how many of the first pairs are alike.
func (p *pairing) guess() (guesses []pair, alike int) {
	g := &guesser{pairing: p.clone(), became: map[string][]string{}}
	for old, heir := range p.moved() {
		g.learn(old, heir)
	}
	// Where the last probe has found nothing, the arrivals that it left out have their turn.
	passes := []func(*object) bool{func(o *object) bool { return arrival(o) && p.isUnshown(o) }, arrival}
	if p.hasNewPairs() {
		passes = passes[1:]
	}
	for _, wanted := range passes {
		var classes []*class
		for all := range p.openTypes() {
			left := slices.Concat(g.leftoversOf(all, doomed), g.leftoversOf(all, wanted))
			classes = append(classes, p.classes(left, p.leftOutAt(butUpdatable, all))...)
		}
		// The classes with most evidence go first, so that the others can follow their keys.
		slices.SortStableFunc(classes, func(a, b *class) int { return len(b.evidence) - len(a.evidence) })
		for _, scope := range []func(*object) string{(*object).resourceName, (*object).Type} {
			for _, c := range classes {
				g.pairUp(c.olds, c.news, scope)
			}
		}
	}
	alike = len(g.guesses)

	// The rest differ, and show which attributes can be updated.
	for all := range p.openTypes() {
		for _, scope := range []func(*object) string{(*object).resourceName, (*object).Type} {
			g.pairUp(g.leftoversOf(all, doomed), g.leftoversOf(all, arrival), scope)
		}
	}
	return g.guesses, alike
}

// pairUp pairs objects of the same scope: by their keys where it can, and else in order.
func (g *guesser) pairUp(olds, news []*object, scope func(*object) string) {
	byKey := queues(news, func(o *object) string { return scope(o) + " " + keyOf(o) })
	for _, old := range olds {
		for _, key := range append(slices.Clone(g.became[keyOf(old)]), keyOf(old)) {
			g.take(old, byKey.next(scope(old)+" "+key, g.pairing))
		}
	}
	inOrder := queues(news, scope)
	for _, old := range olds {
		g.take(old, inOrder.next(scope(old), g.pairing))
	}
}

// take adds a guess. An allocation is never guessed: it shows no id, and refuses arguments that are not its own.
func (g *guesser) take(old, heir *object) {
	if g.isFree(old, heir) && g.related(old, heir) && old.Allocation == nil && !crossesProviders(old, heir) {
		g.add(old, heir, byGuess, "")
		g.learn(old, heir)
		g.guesses = append(g.guesses, pair{old, heir})
	}
}

func (g *guesser) learn(old, heir *object) {
	const most = 8
	if keys := g.became[keyOf(old)]; len(keys) < most && !slices.Contains(keys, keyOf(heir)) {
		g.became[keyOf(old)] = append(keys, keyOf(heir))
	}
}

func keyOf(o *object) string { return words.Join(keyWords(o.Address)) }

// A queue has arrivals by tag, in order.
type queue map[string][]*object

func queues(objects []*object, tag func(*object) string) queue {
	q := queue{}
	for _, o := range objects {
		q[tag(o)] = append(q[tag(o)], o)
	}
	return q
}

// next gives the first arrival with a tag that has no partner yet.
func (q queue) next(tag string, p *pairing) *object {
	for len(q[tag]) > 0 && !p.isLeft(q[tag][0]) {
		q[tag] = q[tag][1:]
	}
	if len(q[tag]) == 0 {
		return nil
	}
	return q[tag][0]
}

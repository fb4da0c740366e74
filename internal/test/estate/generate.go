package estate

import (
	"fmt"
	"slices"
	"strconv"

	"pgregory.net/rapid"
)

// The names of owners. Some are within others, and some have the same words or numbers in another order.
var (
	people    = []string{"ada", "ben", "cleo", "dev", "eli", "fay", "gus"}
	namesakes = []string{"ann.lee", "mary.ann.lee", "lee.ann", "james.taylor", "taylor.james", "ann", "mary.lee"}
	dates     = []string{"2026-01-07", "2026-07-01", "2026-01-01", "2026-07-07", "2025-01-07", "2026-02-03", "2026-03-02"}
	networks  = []string{"10.0.1.0/24", "10.1.0.0/24", "10.0.0.1", "10.1.0.0", "10.0.1.0/25", "fd00:1::/64", "fd00::1"}
)

// The keyings. That of count is nil.
var (
	byName     keying = func(_ int, o owner) string { return o.name }
	hyphenated keying = func(_ int, o owner) string { return "staff-" + o.name }
	slashed    keying = func(_ int, o owner) string { return "staff/" + o.name }
	bySerial   keying = func(_ int, o owner) string { return o.serial }
	fromZero   keying = func(i int, _ owner) string { return strconv.Itoa(i) }
	fromOne    keying = func(i int, _ owner) string { return strconv.Itoa(i + 1) }
	numbered   keying = func(i int, _ owner) string { return fmt.Sprint("slot", i) }
	indexed    keying = func(i int, o owner) string { return fmt.Sprintf("%d-%s", i, o.name) }
)

// Options say what to generate.
type Options struct {
	// BuiltIn keeps to terraform_data, so that a real engine needs no provider.
	BuiltIn bool
}

// Rekeyings generates a resource for each of some owners, several times over and wired by ids. It then gives them other
// keys, blocks or modules, while owners leave and join, a tag changes and keys are rotated.
//
// The first resource always bears each owner's name. Without that, nothing could tell a joiner who takes a leaver's
// place from the leaver.
func (o Options) Rekeyings() *rapid.Generator[Change] {
	return rapid.Custom(func(t *rapid.T) Change {
		g := newGenerator(t, o, people, namesakes, dates, networks)
		if g.oneIn(4) {
			return g.renumbering()
		}
		g.turnOver()
		return g.rekeying()
	})
}

// Everyday generates changes that lose nothing: owners leave and join a map, or the end of a list, while a tag changes
// in place and keys are rotated. No name is within another, since that is a question.
func (o Options) Everyday() *rapid.Generator[Change] {
	return rapid.Custom(func(t *rapid.T) Change {
		g := newGenerator(t, o, people, dates, networks)
		key := g.pick(byName, slashed)
		if g.oneIn(3) {
			key = g.pick(nil, fromZero, fromOne, numbered, indexed)
			g.after = g.everyone[:g.number(1, len(g.everyone))]
		} else {
			g.turnOver()
		}
		return g.inPlace(key)
	})
}

// Shifts generates lists that stay keyed by position, while an owner leaves or joins before the end.
func (o Options) Shifts() *rapid.Generator[Change] {
	return rapid.Custom(func(t *rapid.T) Change {
		g := newGenerator(t, o, people, namesakes, dates, networks)
		longer := g.everyone[:g.number(2, 6)]
		at := g.number(0, len(longer)-2)
		if g.before, g.after = longer, slices.Delete(slices.Clone(longer), at, at+1); g.oneIn(2) {
			g.before, g.after = g.after, g.before
		}
		return g.inPlace(g.pick(nil, fromZero, fromOne, numbered))
	})
}

type generator struct {
	Options
	t                       *rapid.T
	everyone, before, after []owner
}

func newGenerator(t *rapid.T, o Options, names ...[]string) *generator {
	g := &generator{Options: o, t: t}
	for i, name := range rapid.Permutation(rapid.SampledFrom(names).Draw(t, "names")).Draw(t, "owners") {
		letters := string(rune('a'+i)) + string(rune('q'-i))
		g.everyone = append(g.everyone, owner{name, "sn" + letters + letters, "role" + letters})
	}
	g.before = g.everyone[:g.number(1, 5)]
	return g
}

func (g *generator) number(least, most int) int { return rapid.IntRange(least, most).Draw(g.t, "n") }
func (g *generator) oneIn(n int) bool           { return g.number(1, n) == n }
func (g *generator) pick(keys ...keying) keying { return keys[g.number(0, len(keys)-1)] }

func (g *generator) shuffled(owners []owner) []owner {
	return rapid.Permutation(owners).Draw(g.t, "order")
}

// turnOver has some owners leave and some join. A joiner takes a leaver's role.
func (g *generator) turnOver() {
	old := len(g.before)
	leavers, joiners := g.number(0, min(old, 2)), g.number(0, 2)
	if leavers == old {
		joiners = max(joiners, 1)
	}
	for i := range min(leavers, joiners) {
		g.everyone[old+i].role = g.everyone[i].role
	}
	g.before, g.after = g.shuffled(g.before), g.shuffled(g.everyone[leavers:old+joiners])
}

// layouts gives some resources as they are before and after, with no keys yet.
func (g *generator) layouts() (before, after layout) {
	sometimes := func(n int) side {
		if g.oneIn(n) {
			return side(g.number(1, 2))
		}
		return nowhere
	}
	for i := range g.number(1, 6) {
		r := resource{
			resourceType: data, label: "r" + string(rune('a'+i)),
			name: sometimes(4), serial: sometimes(4), role: sometimes(4), size: g.oneIn(2),
		}
		for range i {
			r.reads = append(r.reads, sometimes(2))
		}
		if i == 0 {
			r.name = side(g.number(1, 2))
		} else if !g.BuiltIn {
			r.resourceType = []string{data, password, other}[g.number(0, 2)]
		}
		next := r
		if r.owners, next.owners = g.before, g.after; g.oneIn(3) {
			r.stage, next.stage = "old", "new"
		}
		before.resources, after.resources = append(before.resources, r), append(after.resources, next)
	}
	if g.oneIn(3) {
		before.extra, after.extra = g.rotation()
	}
	return before, after
}

// inPlace keeps every block and its keying.
func (g *generator) inPlace(key keying) Change {
	before, after := g.layouts()
	for i := range before.resources {
		before.resources[i].key, after.resources[i].key = key, key
	}
	if g.oneIn(3) {
		before.modules, after.modules = &listing{g.before, key}, &listing{g.after, key}
	}
	before.wrapped = g.oneIn(4)
	after.wrapped = before.wrapped
	return changeOf(before, after)
}

// rekeying takes each resource, or each owner's module, to keys that have no position.
func (g *generator) rekeying() Change {
	before, after := g.layouts()
	keys := func() (old, next keying) {
		switch g.number(0, 5) {
		case 0:
			return hyphenated, g.pick(slashed, byName)
		case 1:
			return byName, g.pick(byName, slashed)
		default:
			return g.pick(nil, nil, fromZero, numbered, indexed), g.pick(byName, byName, slashed)
		}
	}
	// A role passes to a joiner, and a lone object has nothing to be told from. Only the first resource, under the same
	// keys, then shows who has left.
	firstOld, firstNext := keys()
	for i := range before.resources {
		was, is := &before.resources[i], &after.resources[i]
		if was.key, is.key = firstOld, firstNext; i == 0 || was.role != nowhere || len(g.before) == 1 {
			continue
		}
		if was.key, is.key = keys(); g.oneIn(3) {
			was.owners = g.shuffled(was.owners)
		}
		if g.oneIn(5) {
			// With other values too, it would look like one block that is deleted and another that is written.
			is.label, is.stage = is.label+"_new", was.stage
		} else if g.oneIn(8) {
			is.key, is.stage = bySerial, was.stage
		}
	}
	if len(g.before) == 1 {
		// A lone object with another key and another value is one that goes, and one that comes.
		for i, was := range before.resources {
			after.resources[i].stage = was.stage
		}
	}
	if g.oneIn(4) {
		before.modules = &listing{g.before, firstOld}
	}
	if before.modules != nil || g.oneIn(6) {
		after.modules = &listing{g.after, firstNext}
	}
	before.wrapped = g.oneIn(6)
	after.wrapped = before.wrapped || g.oneIn(6)
	return changeOf(before, after)
}

// renumbering takes a count to keys that are its indexes, from 0 or from 1. Owners only join, at the end.
func (g *generator) renumbering() Change {
	g.after = g.everyone[:len(g.before)+g.number(0, 1)]
	before, after := g.layouts()
	key := g.pick(fromZero, fromOne, numbered)
	for i := range after.resources {
		after.resources[i].key = key
	}
	if g.oneIn(3) {
		before.modules, after.modules = &listing{g.before, nil}, &listing{g.after, key}
	}
	after.wrapped = g.oneIn(4)
	return changeOf(before, after)
}

// rotation gives a key that gives way to one just like it, and a server that goes from the one to the other.
func (g *generator) rotation() (before, after string) {
	const text = `resource "terraform_data" %q {
  %s
  triggers_replace = { bits = 4096 }
}
resource "terraform_data" "server" { input = terraform_data.%[1]s%[3]s.id }
`
	keyed := func(key string) string {
		return fmt.Sprintf(text, "key", fmt.Sprintf("for_each = toset([%q])", key), fmt.Sprintf("[%q]", key))
	}
	switch g.number(0, 2) {
	case 0:
		return keyed("2025"), keyed("2026")
	case 1:
		return keyed("key-0"), keyed("key-1")
	default:
		return fmt.Sprintf(text, "key_v1", "", ""), fmt.Sprintf(text, "key_v2", "", "")
	}
}

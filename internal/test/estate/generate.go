package estate

import (
	"fmt"
	"slices"
	"strconv"

	"pgregory.net/rapid"
)

// Changes generates a resource for each of some people, several times over and wired by ids, and then re-keys them
// while people leave and join and keys are rotated.
//
// The first resource always bears each person's name. Without that, nothing could tell a joiner who takes a
// leaver's place from the leaver.
func Changes() *rapid.Generator[Change] {
	return rapid.Custom(func(t *rapid.T) Change {
		g := &generator{t: t}
		everyone := rapid.Permutation([]string{"ada", "ben", "cleo", "dev", "eli", "fay", "gus"}).Draw(t, "people")
		old := g.number(1, 5)
		leavers, joiners := g.number(0, min(old, 2)), g.number(0, 2)
		if leavers == old {
			joiners = max(joiners, 1)
		}
		g.before, g.after = g.shuffled(everyone[:old]), g.shuffled(everyone[leavers:old+joiners])
		g.successor = map[string]string{}
		for i := range min(leavers, joiners) {
			g.successor[everyone[old+i]] = everyone[i]
		}
		for i := range g.number(1, 6) {
			g.addResource(i)
		}
		if g.oneIn(3) {
			g.addRotation()
		}
		return g.Change
	})
}

type generator struct {
	Change
	t             *rapid.T
	before, after []string
	// successor has the leaver whose role each joiner takes.
	successor map[string]string
}

func (g *generator) number(least, most int) int { return rapid.IntRange(least, most).Draw(g.t, "n") }
func (g *generator) oneIn(n int) bool           { return g.number(1, n) == n }

func (g *generator) shuffled(people []string) []string {
	return rapid.Permutation(people).Draw(g.t, "order")
}

// A resource says what each person's instance holds.
type resource struct {
	index int
	// name, serial and role say where those go, if anywhere. A serial is never given twice, while a role passes
	// from a leaver to a joiner.
	name, serial, role side
	size, tag          bool
	reads              map[int]side
}

type side int

const (
	nowhere side = iota
	forcing
	updatable
)

func (g *generator) addResource(index int) {
	sometimes := func(n int) side {
		if g.oneIn(n) {
			return side(g.number(1, 2))
		}
		return nowhere
	}
	r := resource{index: index, name: sometimes(4), serial: sometimes(4), size: g.oneIn(2), tag: g.oneIn(3), reads: map[int]side{}}
	for earlier := range index {
		r.reads[earlier] = sometimes(2)
	}
	order := g.before
	switch {
	case index == 0:
		r.name, r.role = side(g.number(1, 2)), sometimes(3)
	case g.oneIn(3):
		order = g.shuffled(order)
	default:
		r.role = sometimes(4)
	}

	block := "r" + string(rune('a'+index))
	oldKey := func(i int, _ string) string { return strconv.Itoa(i) }
	newBlock, format := block, "%s"
	switch style := g.number(0, 5); {
	case index == 0 || r.role != nowhere:
	case style == 3:
		oldKey = func(_ int, person string) string { return strconv.Quote(person) }
	case style == 4:
		oldKey, format = func(_ int, person string) string { return strconv.Quote("staff-" + person) }, "staff/%s"
	case style == 5:
		newBlock += "_new"
	}
	for i, person := range order {
		g.Before = append(g.Before, g.instance(r, person, block, oldKey(i, person), "old"))
	}
	for _, person := range g.after {
		g.After = append(g.After, g.instance(r, person, newBlock, strconv.Quote(fmt.Sprintf(format, person)), "new"))
	}
}

func (g *generator) instance(r resource, person, block, key, tag string) Instance {
	being := func(index int) string { return fmt.Sprint(person, index) }
	i := Instance{Being: being(r.index), Block: block, Key: key, Forcing: map[string]Value{}, Updatable: map[string]Value{}}
	put := func(where side, name string, v Value) {
		if where != nowhere {
			map[side]map[string]Value{forcing: i.Forcing, updatable: i.Updatable}[where][name] = v
		}
	}
	holder := person
	if leaver, ok := g.successor[person]; ok {
		holder = leaver
	}
	put(r.name, "name", Value{Text: person + "@example.com"})
	put(r.serial, "serial", Value{Text: fmt.Sprintf("sn%x", person)})
	put(r.role, "role", Value{Text: fmt.Sprint("role", 10+slices.Index(g.before, holder)*10+int(holder[0]))})
	if r.size {
		put(forcing, "size", Value{Text: "100"})
	}
	if r.tag {
		put(updatable, "stage", Value{Text: tag})
	}
	for earlier, where := range r.reads {
		put(where, fmt.Sprint("reads", earlier), Value{IDOf: being(earlier)})
	}
	return i
}

// addRotation adds a key that gives way to one just like it, and a server that goes from the one to the other.
func (g *generator) addRotation() {
	bits := map[string]Value{"bits": {Text: "4096"}}
	old, next := Instance{Being: "old key", Block: "key", Key: `"2025"`, Forcing: bits}, Instance{Being: "new key", Block: "key", Key: `"2026"`, Forcing: bits}
	if g.oneIn(2) {
		old.Block, old.Key, next.Block, next.Key = "key_v1", "", "key_v2", ""
	}
	server := func(key Instance) Instance {
		return Instance{Being: "server", Block: "server", Updatable: map[string]Value{"key": {IDOf: key.Being}}}
	}
	g.Before, g.After = append(g.Before, old, server(old)), append(g.After, next, server(next))
}

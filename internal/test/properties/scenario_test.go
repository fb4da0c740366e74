package properties

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A scenario is one generated call.
type scenario struct {
	// data are the first arguments, and settings the rest.
	data, settings []cty.Value
	// expect runs the model on the data.
	expect  func(m *model, data []*cell)
	grouped bool
}

var scenarios = map[string]func(gen) scenario{
	"flatten_map":  func(g gen) scenario { return g.pathScenario(false) },
	"group_map":    func(g gen) scenario { return g.pathScenario(true) },
	"product":      gen.productScenario,
	"mesh":         gen.meshScenario,
	"flatten_tree": gen.treeScenario,
	"role_lookup":  gen.lookupScenario,
	"subnet_pairs": gen.subnetScenario,
}

// levels draws a tree of levels, and lists them parents first.
func (g gen) levels() []*level {
	levels := []*level{{name: "l0"}}
	for i := range g.upTo(2) {
		parent := levels[i]
		if len(levels[0].below) > 0 && len(levels[0].below[0].steps) > 0 && g.oneIn(3) {
			parent = levels[0]
		}
		attr := fmt.Sprintf("items%d", i)
		l := &level{name: fmt.Sprintf("l%d", i+1), steps: pick(g, []string{attr}, []string{attr}, []string{"in" + attr, "odd name"}, nil)}
		if len(parent.below) > 0 {
			l.steps = []string{attr}
		}
		l.optional, l.ifAbsent = len(l.steps) > 0 && g.oneIn(2), g.oneIn(4)
		levels, parent.below = append(levels, l), append(parent.below, l)
	}
	for _, l := range levels {
		l.scalars = len(l.below) == 0 && g.oneIn(3)
		direct := len(l.below) > 0 && len(l.below[0].steps) == 0
		if l.naming = pick(g, "", "", "name", "name", "#"); l.naming == "name" && (l.scalars || direct) {
			l.naming = ""
		}
		l.where = !l.scalars && !direct && g.oneIn(4)
	}
	return levels
}

func (g gen) collectionFor(l *level) cty.Value {
	element := func() cty.Value {
		var more []pair
		for _, below := range l.below {
			v := g.collectionFor(below)
			if len(below.steps) == 0 {
				return v
			}
			if len(below.steps) > 1 {
				v = g.object(pair{below.steps[1], v}, pair{"data", g.payload()})
			}
			if !below.optional || !g.oneIn(4) {
				more = append(more, pair{below.steps[0], v})
			}
		}
		if l.scalars {
			return g.scalar()
		}
		return g.item(more...)
	}
	switch {
	case l.naming == "#":
		return g.sequence(element, false)
	case l.naming == "" && !l.scalars && !g.oneIn(8):
		return g.mapping(element)
	case l.scalars && g.oneIn(8):
		return element()
	default:
		return g.collection(element)
	}
}

// paths spells one path for each innermost level.
func (l *level) paths() []string {
	var steps []string
	for _, step := range l.steps {
		if strings.Contains(step, " ") {
			step = "'" + step + "'"
		}
		steps = append(steps, step+map[bool]string{true: "?"}[l.optional])
	}
	text := strings.Join(append(steps, "{"+strings.TrimSuffix(l.name+":"+l.naming, ":")+"}"), ".")
	var paths []string
	for _, below := range l.below {
		for _, rest := range below.paths() {
			paths = append(paths, text+"."+rest)
		}
	}
	if paths == nil {
		return []string{text}
	}
	return paths
}

func (g gen) pathScenario(grouped bool) scenario {
	levels := g.levels()
	paths := levels[0].paths()
	byDefault := !grouped && len(paths) == 1 && g.oneIn(2)
	k := g.keying(levels, byDefault)
	if grouped && g.oneIn(2) {
		clear(k.uses)
		k.uses[0] = "name" // so that groups have several members
	}
	settings, options := []cty.Value{stringsOf(paths)}, k.options()
	if grouped {
		settings = append(settings, k.template())
	} else if !byDefault {
		options["key"] = k.template()
	}
	return scenario{
		data:     []cty.Value{g.collectionFor(levels[0])},
		settings: append(settings, cty.ObjectVal(options)),
		grouped:  grouped,
		expect:   func(m *model, data []*cell) { m.collect(k, m.rows(levels[0], data[0]), nil) },
	}
}

func (g gen) productScenario() scenario {
	var levels []*level
	dimensions := map[string]cty.Value{}
	for i := range 1 + g.upTo(2) {
		l := &level{name: fmt.Sprintf("d%d", i), steps: []string{fmt.Sprintf("d%d", i)}, scalars: g.oneIn(2)}
		l.where = !l.scalars && g.oneIn(3)
		levels, dimensions[l.name] = append(levels, l), g.spoil(g.collectionFor(l))
	}
	k := g.keying(levels, false)
	return scenario{
		data:     []cty.Value{cty.ObjectVal(dimensions)},
		settings: []cty.Value{k.template(), cty.ObjectVal(k.options())},
		expect: func(m *model, data []*cell) {
			var lists [][]row
			for _, l := range levels {
				lists = append(lists, m.rows(l, data[0]))
			}
			m.collect(k, combine(lists...), nil)
		},
	}
}

// distinctNames requires a name of its own of each element.
func (m *model) distinctNames(elements []element) {
	owners := map[string]*cell{}
	for _, e := range elements {
		name, ok := e.name()
		m.failed = m.failed || !ok
		m.collided = m.collided || owners[name] != nil && owners[name] != e.cell
		owners[name] = e.cell
	}
}

func (g gen) meshScenario() scenario {
	from := &level{name: "from", naming: pick(g, "", "name")}
	from.scalars = from.naming == "" && g.oneIn(2)
	to := &level{name: "to", naming: from.naming, scalars: from.scalars, where: !from.scalars && g.oneIn(3)}
	from.where = !from.scalars && g.oneIn(3)
	k, directed := g.keying([]*level{from, to}, g.oneIn(2)), g.oneIn(2)
	options := k.options()
	options["key"], options["directed"] = k.template(), cty.BoolVal(directed)
	if from.naming != "" {
		options["name"] = cty.StringVal(from.naming)
	}
	return scenario{
		data:     []cty.Value{g.collectionFor(from)},
		settings: []cty.Value{cty.ObjectVal(options)},
		expect: func(m *model, data []*cell) {
			sources, targets := m.elements(from, data[0]), m.elements(to, data[0])
			m.distinctNames(slices.Concat(sources, targets))
			var rows []row
			for _, source := range sources {
				for _, target := range targets {
					a, _ := source.name()
					if b, _ := target.name(); a < b || directed && a > b {
						rows = append(rows, row{from: source, to: target})
					}
				}
			}
			m.collect(k, rows, nil)
		},
	}
}

package properties

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// A scenario is one generated call.
type scenario struct {
	// data are the values that may be unknown: the first arguments, and then some that go in the options.
	data []cty.Value
	// deciding has the indexes of the data that decide every key, whatever the model reads.
	deciding []int
	// settings are the other parameters.
	settings []cty.Value
	options  []option
	// expect runs the model on the data.
	expect  func(m *model, data []*cell)
	grouped bool
	// levels are those of a walk.
	levels     []*level
	ignoreCase bool
	// namesTurnPairs says that the order of names decides keys that the names do not go into.
	namesTurnPairs bool
}

// An option is a value at some depth in the object of options. If data is not 0, it is that one of the data.
type option struct {
	path  []string
	value cty.Value
	data  int
}

var scenarios = map[string]func(gen) scenario{
	"flatten_map":  func(g gen) scenario { return g.pathScenario("flatten_map") },
	"group_map":    func(g gen) scenario { return g.pathScenario("group_map") },
	"ordered_keys": func(g gen) scenario { return g.pathScenario("ordered_keys") },
	"product":      gen.productScenario,
	"mesh":         gen.meshScenario,
	"reachable":    gen.reachableScenario,
	"flatten_tree": gen.treeScenario,
	"role_lookup":  gen.lookupScenario,
	"subnet_pairs": gen.subnetScenario,
	"safe_merge":   gen.safeMergeScenario,
	"deep_merge":   gen.deepMergeScenario,
	"safe_names":   gen.safeNamesScenario,
}

func (s *scenario) put(v cty.Value, path ...string) {
	s.options = append(s.options, option{path: path, value: v})
}

// putData is put for an option that is data, and gives its index there.
func (s *scenario) putData(v cty.Value, path ...string) int {
	s.data, s.options = append(s.data, v), append(s.options, option{path: path, data: len(s.data)})
	return len(s.data) - 1
}

// args gives a function's arguments, with these values in place of the data.
func (s scenario) args(data []cty.Value) []cty.Value {
	first := len(data)
	var nest func(options []option) cty.Value
	nest = func(options []option) cty.Value {
		if o := options[0]; len(o.path) == 0 && o.data > 0 {
			first = min(first, o.data)
			return data[o.data]
		} else if len(o.path) == 0 {
			return o.value
		}
		byName, attrs := map[string][]option{}, map[string]cty.Value{}
		for _, o := range options {
			byName[o.path[0]] = append(byName[o.path[0]], option{o.path[1:], o.value, o.data})
		}
		for name, inner := range byName {
			attrs[name] = nest(inner)
		}
		return cty.ObjectVal(attrs)
	}
	rest := slices.Clone(s.settings)
	if s.options != nil {
		rest = append(rest, nest(s.options))
	}
	return slices.Concat(data[:first], rest)
}

// declare now and then gives a level whose elements have these attributes the options attributes and defaults.
func (g gen) declare(s *scenario, l *level, attrs []string, defaults ...pair) {
	if g.oneIn(5) {
		l.attributes = attrs
	}
	if g.oneIn(4) {
		chosen := map[string]cty.Value{}
		for _, p := range append(defaults, pair{"on", g.flag()}, pair{"zone", g.zone()}, pair{"labels", g.labels()}, pair{"tag", g.scalar()}) {
			if g.oneIn(2) {
				chosen[p.name] = p.value
			}
		}
		given := cty.ObjectVal(chosen)
		if g.oneIn(6) {
			given = cty.NullVal(given.Type())
		}
		l.defaults = s.putData(given, "defaults", l.name)
	}
}

// markWaiting finds the levels whose conditions are not the last to be tried.
func markWaiting(levels []*level) {
	for _, l := range levels {
		l.waits = l.waits || slices.ContainsFunc(levels, func(other *level) bool { return other.conditions != nil && !l.inside(other) })
	}
}

func (l *level) inside(outer *level) bool { return l != nil && (l == outer || l.parent.inside(outer)) }

func (g gen) productScenario() scenario {
	s := scenario{data: make([]cty.Value, 1)}
	var levels []*level
	dimensions := map[string]cty.Value{}
	for i := range 1 + g.upTo(2) {
		l := &level{name: fmt.Sprintf("d%d", i), steps: []string{fmt.Sprintf("d%d", i)}, scalars: g.oneIn(2)}
		if g.filter(l, !l.scalars); !l.scalars {
			g.declare(&s, l, itemAttrs)
		}
		levels, dimensions[l.name] = append(levels, l), g.spoil(g.collectionFor(l))
	}
	markWaiting(levels)
	k := g.shape(&s, levels, false)
	s.data[0], s.settings = cty.ObjectVal(dimensions), []cty.Value{k.template()}
	s.expect = func(m *model, data []*cell) {
		var lists [][]row
		for _, l := range levels {
			lists = append(lists, m.rows(l, element{cell: data[0]}, row{}))
		}
		m.collect(k, combine(lists...))
	}
	return s
}

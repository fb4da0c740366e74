package properties

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// pathLevels draws a tree of levels, and lists them parents first.
func (g gen) pathLevels(lastListed bool) []*level {
	levels := []*level{{name: "l0"}}
	for i := range g.upTo(2) {
		parent := levels[i]
		if len(levels[0].below) > 0 && !levels[0].walkedAtOnce() && g.oneIn(3) {
			parent = levels[0]
		}
		attr := fmt.Sprintf("items%d", i)
		l := &level{name: fmt.Sprintf("l%d", i+1), parent: parent, steps: pick(g, []string{attr}, []string{attr}, []string{"in" + attr, "odd name"}, nil)}
		if len(parent.below) > 0 {
			l.steps = []string{attr}
		}
		if g.oneIn(6) {
			l.steps, l.union = pick(g, nil, []string{attr}), []string{fmt.Sprintf("left%d", i), fmt.Sprintf("right%d", i)}
		}
		l.optional, l.ifAbsent = (l.steps != nil || l.union != nil) && g.oneIn(2), g.oneIn(4)
		levels, parent.below = append(levels, l), append(parent.below, l)
	}
	for _, l := range levels {
		l.scalars = len(l.below) == 0 && g.oneIn(3)
		l.ordered, l.listed = lastListed, lastListed && len(l.below) == 0 && l.union == nil
		switch l.naming = pick(g, "", "", "name", "name", "#"); {
		case l.naming == "name" && !l.hasAttrs(), l.union != nil:
			l.naming = ""
		case !l.listed && g.oneIn(8):
			l.naming = "@"
		case l.scalars && g.oneIn(3):
			l.naming = "."
		case l.scalars && l.parent != nil && g.oneIn(3):
			l.naming = "1.."
		}
		if l.ordered && l.union == nil && l.naming == "" && l.hasAttrs() {
			l.naming = "name"
		}
		g.filter(l, l.hasAttrs())
	}
	return levels
}

// holders draws the attributes of a level's element that hold the levels below.
func (g gen) holders(l *level) (holders []pair) {
	for _, below := range l.below {
		var held []pair
		if below.union == nil {
			held = []pair{{below.steps[len(below.steps)-1], g.collectionFor(below)}}
		}
		for _, name := range below.union {
			held = append(held, pair{name, g.elementFor(below)})
		}
		held = slices.DeleteFunc(held, func(pair) bool { return below.optional && g.oneIn(4) })
		if len(below.steps) > 1 || len(below.steps) == 1 && below.union != nil {
			held = []pair{{below.steps[0], g.object(append(held, pair{"data", g.payload()})...)}}
		}
		holders = append(holders, held...)
	}
	return holders
}

func (g gen) elementFor(l *level) cty.Value {
	switch {
	case l.scalars:
		return g.scalar()
	case l.walkedAtOnce():
		return g.collectionFor(l.below[0])
	default:
		return g.item(g.holders(l)...)
	}
}

func (g gen) collectionFor(l *level) cty.Value {
	element := func() cty.Value { return g.elementFor(l) }
	switch {
	case l.naming == "1.." && g.errs(12):
		return pick(g, cty.NumberIntVal(-1), cty.NumberFloatVal(2.5), cty.StringVal(""))
	case l.naming == "1..":
		return pick(g, cty.NumberIntVal(int64(g.size())), cty.StringVal("2"))
	case l.naming == "#", l.listed && !g.oneIn(12), l.ordered && l.naming == "name" && !g.oneIn(4):
		return g.sequence(element, false)
	case l.naming == "." && !g.oneIn(4):
		return g.sequence(element, true)
	case (l.naming == "" && !l.scalars || l.naming == "@") && !g.oneIn(8):
		return g.mapping(element)
	case l.scalars && g.oneIn(8):
		return element()
	default:
		return g.collection(element)
	}
}

// paths spells one path for each innermost level.
func (l *level) paths() []string {
	spell := func(names []string) (steps []string) {
		for _, step := range names {
			if strings.Contains(step, " ") {
				step = "'" + step + "'"
			}
			steps = append(steps, step+map[bool]string{true: "?"}[l.optional])
		}
		return steps
	}
	braced := strings.TrimSuffix(l.name+":"+l.naming, ":")
	if union := spell(l.union); union != nil {
		slices.Reverse(union)
		braced += "=" + strings.Join(union, "|")
	}
	text := strings.Join(append(spell(l.steps), "{"+braced+"}"), ".")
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

// pathScenario draws a call of flatten_map, group_map or ordered_keys.
func (g gen) pathScenario(op string) scenario {
	grouped := op == "group_map"
	levels := g.pathLevels(op == "ordered_keys")
	first, paths := levels[0], levels[0].paths()
	s := scenario{data: []cty.Value{g.collectionFor(first)}, settings: []cty.Value{stringsOf(paths)}, grouped: grouped}
	byDefault := !grouped && len(paths) == 1 && g.oneIn(2)
	withAttrs := slices.DeleteFunc(slices.Clone(levels), func(l *level) bool { return !l.hasAttrs() })
	for _, l := range withAttrs {
		attrs := slices.Clone(itemAttrs)
		for _, below := range l.below {
			attrs = slices.Concat(attrs, below.steps, below.union)
		}
		g.declare(&s, l, attrs, g.holders(l)...)
	}
	var joins []*level
	if len(withAttrs) > 0 && (g.oneIn(3) || g.choosy && g.oneIn(2)) {
		joins = append(joins, g.join(&s, pick(g, withAttrs...), "j0", !byDefault))
		if !joins[0].join.many && g.oneIn(3) {
			joins = append(joins, g.join(&s, joins[0], "j1", !byDefault))
		}
	}
	levels = append(levels, joins...)
	markWaiting(levels)

	k := g.shape(&s, levels, byDefault)
	if grouped && g.oneIn(2) {
		clear(k.uses)
		k.uses[0] = "name" // so that groups have several members
	}
	for i, l := range slices.Backward(joins) {
		l.join.decides = l.join.many || l.conditions != nil || k.uses[slices.Index(levels, l)] != "" || i+1 < len(joins) && joins[i+1].join.decides
	}
	if grouped {
		s.settings = append(s.settings, k.template())
	} else if !byDefault {
		s.put(k.template(), "key")
	}
	s.expect = func(m *model, data []*cell) {
		rows := m.rows(first, element{cell: data[0]}, row{})
		for _, l := range joins {
			if l.join.many {
				rows = m.join(l, rows)
			}
		}
		if first.ordered {
			m.checkOrder(levels, rows)
		}
		m.collect(k, rows)
	}
	return s
}

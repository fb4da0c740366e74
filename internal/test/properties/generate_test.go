package properties

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

// gen draws values as people write them: mostly sound, now and then null, missing or of the wrong type.
type gen struct {
	*rapid.T
	// released keeps to what the first release takes.
	released bool
	// crowded counts down to the one collection that is to be large, and sloppy makes faults common. Together
	// they give more faults than a call reports.
	crowded *int
	sloppy  bool
}

func newGen(t *rapid.T, released bool) gen {
	g := gen{T: t, released: released, crowded: new(int)}
	if g.oneIn(12) {
		*g.crowded, g.sloppy = 1+g.upTo(2), !g.oneIn(3)
	}
	return g
}

// adds reports, one time in n, that a call is to use something that the first release lacks.
func (g gen) adds(n int) bool { return !g.released && g.oneIn(n) }

// Few names, so that they repeat; some with a separator, or an accent that joins what comes before it.
var someNames = []string{"a", "b", "c", "d", "e", "a/b", "b/c", "é", "\u0301", "x.y", ""}

func pick[T any](g gen, choices ...T) T { return choices[g.upTo(len(choices)-1)] }

// upTo is uniform. Rapid's own integers favour small values, which would make rare things common.
func (g gen) upTo(most int) int {
	mixed := rapid.Uint64().Draw(g.T, "n") * 0x9e3779b97f4a7c15
	return int(mixed >> 33 % uint64(most+1))
}

// oneIn shrinks toward false.
func (g gen) oneIn(n int) bool { return g.upTo(n-1) == n-1 }

func (g gen) name() string { return pick(g, someNames...) }

func (g gen) scalar() cty.Value {
	if g.oneIn(12) {
		return pick(g, cty.NumberIntVal(1), cty.NumberFloatVal(2.5), cty.True)
	}
	return cty.StringVal(g.name())
}

func (g gen) payload() cty.Value {
	if g.oneIn(6) {
		return pick(g, cty.NullVal(cty.String), cty.SetVal([]cty.Value{g.scalar()}), cty.ObjectVal(map[string]cty.Value{"deep": g.scalar()}))
	}
	return cty.StringVal(g.name())
}

// spoil now and then replaces a value with a null or something of another kind.
func (g gen) spoil(v cty.Value) cty.Value {
	if g.sloppy && g.oneIn(4) {
		return pick(g, cty.NullVal(v.Type()), cty.StringVal("False"), cty.EmptyTupleVal, cty.EmptyObjectVal)
	}
	switch g.upTo(59) {
	case 57, 58:
		return cty.NullVal(v.Type())
	case 59:
		return pick(g, cty.NullVal(cty.DynamicPseudoType), cty.StringVal("False"), cty.EmptyTupleVal, cty.EmptyObjectVal)
	default:
		return v
	}
}

// object now and then spoils or drops an attribute.
func (g gen) object(pairs ...pair) cty.Value {
	attrs := map[string]cty.Value{}
	for _, p := range pairs {
		if !g.oneIn(80) {
			attrs[p.name] = g.spoil(p.value)
		}
	}
	return mappingOf(attrs, g.oneIn(4))
}

type pair struct {
	name  string
	value cty.Value
}

// itemAttrs are the attributes of an item that generated settings refer to, and data, which none does.
var itemAttrs = []string{"name", "tag", "on", "zone", "labels", "data"}

func (g gen) item(more ...pair) cty.Value {
	return g.object(append([]pair{
		{"name", g.scalar()}, {"tag", g.scalar()}, {"on", g.flag()}, {"zone", g.zone()}, {"labels", g.labels()}, {"data", g.payload()},
	}, more...)...)
}

// flag is a bool, or now and then what a spreadsheet makes of one.
func (g gen) flag() cty.Value {
	if g.oneIn(12) {
		return cty.StringVal(pick(g, " TRUE", "true", "", "yes"))
	}
	return cty.BoolVal(!g.oneIn(4))
}

func (g gen) zone() cty.Value {
	if g.oneIn(10) {
		return pick(g, cty.StringVal(""), cty.StringVal("r"), cty.NullVal(cty.String))
	}
	return cty.StringVal(pick(g, "p", "q"))
}

// labels is a short list, or a lone value.
func (g gen) labels() cty.Value {
	if g.oneIn(5) {
		return g.zone()
	}
	labels := make([]cty.Value, g.upTo(2))
	for i := range labels {
		labels[i] = g.zone()
	}
	return sequenceOf(labels, g.oneIn(3), g.oneIn(3))
}

func (g gen) size() int {
	if *g.crowded--; *g.crowded == 0 {
		return 12 + g.upTo(12)
	}
	return pick(g, 0, 1, 1, 2, 2, 2, 3, 3)
}

func (g gen) mapping(element func() cty.Value) cty.Value {
	attrs := map[string]cty.Value{}
	for i := range g.size() {
		name := g.name()
		if i > 3 {
			name += strconv.Itoa(i)
		}
		attrs[name] = g.spoil(element())
	}
	return mappingOf(attrs, g.oneIn(2))
}

func (g gen) sequence(element func() cty.Value, maySet bool) cty.Value {
	var elements []cty.Value
	for range g.size() {
		v := g.spoil(element())
		if g.oneIn(10) {
			v = cty.NullVal(v.Type()) // a blank item of a YAML list
		}
		elements = append(elements, v)
	}
	return sequenceOf(elements, g.oneIn(3), maySet && !g.oneIn(3))
}

// collection is a map or a list of either kind.
func (g gen) collection(element func() cty.Value) cty.Value {
	if g.oneIn(2) {
		return g.sequence(element, true)
	}
	return g.mapping(element)
}

func stringsOf(texts []string) cty.Value {
	values := make([]cty.Value, len(texts))
	for i, text := range texts {
		values[i] = cty.StringVal(text)
	}
	return cty.TupleVal(values)
}

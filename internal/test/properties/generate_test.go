package properties

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

// gen draws values as people write them: mostly sound, now and then null, missing or of the wrong type.
type gen struct {
	*rapid.T
	// crowded counts down to the one collection that is to be large, and sloppy makes faults common. Together
	// they give more faults than a call reports.
	crowded *int
	sloppy  bool
	// tidy keeps to sound attributes and plain names, so that calls with large inputs work too.
	tidy bool
	// choosy makes conditions and joins common.
	choosy bool
}

func newGen(t *rapid.T) gen {
	g := gen{T: t, crowded: new(int)}
	if g.oneIn(12) {
		*g.crowded, g.sloppy = 1+g.upTo(2), !g.oneIn(3)
	}
	g.tidy = !g.sloppy && g.oneIn(3)
	return g
}

// Few names, so that they repeat; some with a separator, or an accent that joins what comes before it.
var someNames = []string{"a", "b", "c", "d", "e", "a/b", "b/c", "é", "\u0301", "x.y", ""}

// Names that are nearly one of those, or a word for false.
var oddNames = []string{"A", "A", "B", "É", " a", "c\u00a0", "1.0", "No"}

func pick[T any](g gen, choices ...T) T { return choices[g.upTo(len(choices)-1)] }

// upTo is uniform. Rapid's own integers favour small values, which would make rare things common.
func (g gen) upTo(most int) int {
	mixed := rapid.Uint64().Draw(g.T, "n") * 0x9e3779b97f4a7c15
	return int(mixed >> 33 % uint64(most+1))
}

// oneIn shrinks toward false.
func (g gen) oneIn(n int) bool { return g.upTo(n-1) == n-1 }

// errs reports, one time in n, that the input is to have a slip.
func (g gen) errs(n int) bool { return !g.tidy && g.oneIn(n) }

func (g gen) name() string {
	if g.errs(12) {
		return pick(g, oddNames...)
	}
	return pick(g, someNames...)
}

func (g gen) scalar() cty.Value {
	if g.oneIn(12) {
		return pick(g, cty.NumberIntVal(1), cty.NumberFloatVal(2.5), cty.True, cty.Zero)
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
	switch {
	case g.errs(25), g.oneIn(100):
		return cty.NullVal(v.Type())
	case g.errs(45):
		return pick(g, cty.NullVal(cty.DynamicPseudoType), cty.StringVal("False"), cty.EmptyTupleVal, cty.EmptyObjectVal)
	default:
		return v
	}
}

// misspellings gives look-alikes of an attribute. None of them is like another attribute of the generators.
func misspellings(name string) []string {
	all := []string{strings.ToUpper(name), "\ufeff" + name, name + " ", name[:1] + "_" + name[1:], name + "s"}
	if len(name) >= 3 {
		all = append(all, name[1:2]+name[:1]+name[2:])
	}
	if firstWord := name[:strings.IndexAny(name+" ", " _012")]; len(firstWord) >= 5 {
		all = append(all, "x"+name, "x"+name[1:])
	}
	return all
}

// object now and then spoils, drops or misspells an attribute.
func (g gen) object(pairs ...pair) cty.Value {
	attrs := map[string]cty.Value{}
	for _, p := range pairs {
		switch {
		case !g.errs(40):
			attrs[p.name] = g.spoil(p.value)
		case g.oneIn(2):
			attrs[pick(g, misspellings(p.name)...)] = p.value
		case g.oneIn(3):
			attrs[p.name+"9"] = p.value // It is no look-alike.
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
	if g.errs(100) {
		return emptyRow(itemAttrs)
	}
	return g.object(append([]pair{
		{"name", g.scalar()}, {"tag", g.scalar()}, {"on", g.flag()}, {"zone", g.zone()}, {"labels", g.labels()}, {"data", g.payload()},
	}, more...)...)
}

// emptyRow is what a spreadsheet saves for a row that has nothing in it.
func emptyRow(columns []string) cty.Value {
	cells := map[string]cty.Value{}
	for _, column := range columns {
		cells[column] = cty.StringVal("")
	}
	return cty.ObjectVal(cells)
}

// flag is a bool, or now and then what a spreadsheet makes of one.
func (g gen) flag() cty.Value {
	if g.oneIn(12) {
		return cty.StringVal(pick(g, " TRUE", "true", "", "yes", "Y", "1", "on", "No", "off", "0", "maybe"))
	}
	return cty.BoolVal(!g.oneIn(4))
}

func (g gen) zone() cty.Value {
	if g.oneIn(10) {
		return pick(g, cty.StringVal(""), cty.StringVal("r"), cty.NullVal(cty.String))
	}
	if g.errs(20) {
		return cty.StringVal(pick(g, "P", "Q", " p"))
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

package properties

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// A cell is a known value as a model sees it.
type cell struct {
	value cty.Value
	names []string // of a map's or object's elements
	cells []*cell
	// sources are the cells that it was merged from. To read it is to read them.
	sources []*cell
	// read: the model looked at it to decide a key. level: its elements are entries that stand by their names.
	read, level bool
	// table: it is a list of rows that are named by an attribute.
	table bool
}

func newCell(v cty.Value) *cell {
	c := &cell{value: v}
	if !v.IsNull() && v.CanIterateElements() {
		for key, element := range v.Elements() {
			if c.cells = append(c.cells, newCell(element)); mapLike(v) {
				c.names = append(c.names, key.AsString())
			}
		}
	}
	return c
}

func mapLike(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }

func nullCell() *cell { return newCell(cty.NullVal(cty.DynamicPseudoType)) }

// unread gives a copy, for reading that decides no key.
func (c *cell) unread() *cell { return newCell(c.value) }

func (c *cell) look() cty.Value {
	c.read = true
	for _, source := range c.sources {
		source.look()
	}
	return c.value
}

// origins gives the cells that it was merged from, through any number of merges, the earliest first.
func (c *cell) origins() (origins []*cell) {
	if c.sources == nil {
		return []*cell{c}
	}
	for _, source := range c.sources {
		origins = append(origins, source.origins()...)
	}
	return origins
}

func (c *cell) null() bool { return c.look().IsNull() }

func (c *cell) mapping() bool { return !c.null() && mapLike(c.value) }

func (c *cell) scalar() bool { return !c.null() && c.value.Type().IsPrimitiveType() }

// attr gives an element of a map or object, or nil.
func (c *cell) attr(name string) *cell {
	if i := slices.Index(c.names, name); c.mapping() && i >= 0 {
		return c.cells[i]
	}
	return nil
}

// misspelt reports whether a map or object lacks an attribute and has a look-alike of it.
func (c *cell) misspelt(name string) bool {
	return !slices.Contains(c.names, name) && slices.ContainsFunc(c.names, func(has string) bool {
		return slices.Contains(misspellings(name), has)
	})
}

// sequence reports whether it is a list, a tuple or a set.
func (c *cell) sequence() bool { return !c.null() && !c.scalar() && !c.mapping() }

// each visits the cell and all that it holds, with the cell that holds each and its name there, if any.
func (c *cell) each(visit func(holder *cell, name string, c *cell) (descend bool)) {
	var from func(holder *cell, name string, c *cell)
	from = func(holder *cell, name string, c *cell) {
		if !visit(holder, name, c) {
			return
		}
		for i, inner := range c.cells {
			if c.names == nil {
				from(c, "", inner)
			} else {
				from(c, c.names[i], inner)
			}
		}
	}
	from(nil, "", c)
}

// text spells a string, number or bool.
func (c *cell) text() (string, bool) {
	if !c.scalar() {
		return "", false
	}
	v, _ := convert.Convert(c.value, cty.String)
	return v.AsString(), true
}

// rebuild makes the value again. change may replace a value, and is told whether its type is free to change.
// order says which elements of a collection to take, and in what order.
func (c *cell) rebuild(free bool, change func(c *cell, free bool) (cty.Value, bool), order func(*cell) []int) cty.Value {
	if v, changed := change(c, free); changed {
		return v
	}
	if len(c.cells) == 0 {
		return c.value
	}
	ty := c.value.Type()
	var elements []cty.Value
	attrs := map[string]cty.Value{}
	for _, i := range order(c) {
		elements = append(elements, c.cells[i].rebuild(free && !ty.IsCollectionType(), change, order))
		if mapLike(c.value) {
			attrs[c.names[i]] = elements[len(elements)-1]
		}
	}
	if mapLike(c.value) {
		return mappingOf(attrs, ty.IsMapType())
	}
	return sequenceOf(elements, ty.IsListType(), ty.IsSetType())
}

func asTheyAre(c *cell) []int {
	order := make([]int, len(c.cells))
	for i := range order {
		order[i] = i
	}
	return order
}

func alike(elements []cty.Value) bool {
	return len(elements) > 0 && !slices.ContainsFunc(elements, func(v cty.Value) bool {
		return !v.Type().Equals(elements[0].Type()) || v.Type().HasDynamicTypes()
	})
}

// mappingOf makes a map if that is wanted and possible, and otherwise an object.
func mappingOf(attrs map[string]cty.Value, asMap bool) cty.Value {
	if asMap && alike(slices.Collect(maps.Values(attrs))) {
		return cty.MapVal(attrs)
	}
	return cty.ObjectVal(attrs)
}

// sequenceOf makes a list or set if that is wanted and possible, and otherwise a tuple.
func sequenceOf(elements []cty.Value, asList, asSet bool) cty.Value {
	switch {
	case asList && alike(elements):
		return cty.ListVal(elements)
	case asSet && alike(elements):
		return cty.SetVal(elements)
	default:
		return cty.TupleVal(elements)
	}
}

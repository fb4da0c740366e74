package properties

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// A model works out what a call should give, in the plainest way.
type model struct {
	data             []*cell
	entries          map[string][]cty.Value
	failed, collided bool
	// conditionFailed says that a condition could not be tried on some element, whether or not that counted.
	conditionFailed bool
}

func (m *model) add(key string, entry cty.Value) {
	key = cty.NormalizeString(key)
	m.entries[key] = append(m.entries[key], entry)
}

// A level is a generated level of a path, a dimension, an end of a mesh, or a join.
type level struct {
	name     string
	steps    []string
	optional bool
	naming   string   // "", "name", "#" or "@"
	union    []string // the attributes of a union, all with "?" if the level is optional
	ifAbsent bool     // the call has if_absent = { <name> = "none" }
	scalars  bool     // its elements are generated as strings, numbers and bools
	parent   *level
	below    []*level

	attributes []string // nil if the call lists none
	defaults   int      // the index of its default in the data, or 0
	conditions []condition
	// waits: another level's conditions are tried later, so a fault in one of these counts only in a row.
	waits bool
	// indexed: the call reads the part <name>#.
	indexed bool
	join    *join
	joins   []*level
}

// An element is what a level stands for in one row.
type element struct {
	*cell
	// given is the element before defaults.
	given *cell
	// name reads the element's name. It is a function, since a name that nothing reads decides no key.
	name func() (string, bool)
	// index is cty.NilVal in a map or a set.
	index cty.Value
	added map[string]cty.Value
	// faulty says that a condition or a join failed on it, which counts if it is in a row.
	faulty bool
}

func fixed(name string) func() (string, bool) { return func() (string, bool) { return name, true } }

func nullElement(name func() (string, bool)) element {
	return element{cell: nullCell(), given: nullCell(), name: name, index: cty.NullVal(cty.Number)}
}

func (e element) nameValue() cty.Value {
	if name, ok := e.name(); ok {
		return cty.StringVal(name)
	}
	return cty.NullVal(cty.String)
}

// read goes through attributes of one of the level's elements. Null stays null, and what is missing is null
// if that is allowed.
func (l *level) read(c *cell, optional bool, names ...string) (*cell, bool) {
	for _, name := range names {
		inner := c.attr(name)
		if inner == nil {
			forgiven := c.null() || optional && (c.mapping() || l == nil || l.attributes == nil)
			return newCell(nullAt(c.value.Type(), name)), forgiven
		}
		c = inner
	}
	return c, true
}

// nullAt is the null that a value of some type has in place of an attribute.
func nullAt(ty cty.Type, name string) cty.Value {
	switch {
	case ty.IsMapType():
		return cty.NullVal(ty.ElementType())
	case ty.IsObjectType() && ty.HasAttribute(name):
		return cty.NullVal(ty.AttributeType(name))
	default:
		return cty.NullVal(cty.DynamicPseudoType)
	}
}

// follow is read, where a failure fails the call.
func (m *model) follow(l *level, c *cell, optional bool, names ...string) *cell {
	c, ok := l.read(c, optional, names...)
	m.failed = m.failed || !ok
	return c
}

// members gives the elements of a collection that are present, of which only those of a map have names.
func (m *model) members(l *level, collection *cell) (members []element) {
	cells := collection.cells
	switch {
	case collection.null() && l.ifAbsent:
		return []element{nullElement(fixed("none"))}
	case collection.null():
		return nil
	case l.naming == "#" && (collection.mapping() || collection.value.Type().IsSetType()), l.naming == "@" && !collection.mapping():
		m.failed = true
	case collection.scalar():
		cells = []*cell{collection}
	}
	collection.level = l.naming != "#" && !l.indexed
	for i, c := range cells {
		e := element{cell: c, given: c}
		if !collection.mapping() && !collection.value.Type().IsSetType() {
			e.index = cty.NumberIntVal(int64(i))
		}
		switch {
		case l.naming == "#":
			e.name = fixed(strconv.Itoa(i))
		case collection.mapping() && l.naming != "name":
			e.name = fixed(collection.names[i])
		case c.null():
			continue
		}
		members = append(members, m.fill(l, e))
	}
	return members
}

func (m *model) unionMembers(l *level, parent *cell) (members []element) {
	for _, name := range l.union {
		if c := m.follow(l.parent, parent, l.optional, append(slices.Clone(l.steps), name)...); !c.null() {
			members = append(members, m.fill(l, element{cell: c, given: c, name: fixed(name)}))
		}
	}
	if members == nil && l.ifAbsent {
		return []element{nullElement(fixed("none"))}
	}
	return members
}

// fill applies attributes and defaults.
func (m *model) fill(l *level, e element) element {
	if stray := func(name string) bool { return !slices.Contains(l.attributes, name) }; l.attributes != nil && !e.value.IsNull() {
		m.failed = m.failed || !mapLike(e.value) || slices.ContainsFunc(e.names, stray)
	}
	if l.defaults > 0 && !m.data[l.defaults].value.IsNull() {
		e.cell = m.merge("replace", m.data[l.defaults], e.cell)
	}
	return e
}

// admit filters and names some members.
func (m *model) admit(l *level, members []element) (elements []element) {
	var seen []string
	for _, e := range members {
		if !m.passes(l, &e, onElement) {
			continue
		}
		ownName := e.name == nil && l.naming == ""
		if ownName {
			e.name = e.given.text
		} else if e.name == nil {
			name := m.follow(l, e.cell, false, "name")
			m.failed = m.failed || !name.value.IsNull() && !name.value.Type().IsPrimitiveType()
			e.name = name.text
		}
		if !m.passes(l, &e, onName) {
			continue
		}
		if ownName {
			if name, ok := e.name(); ok && slices.Contains(seen, name) {
				continue
			} else if ok {
				seen = append(seen, name)
			}
		}
		elements = append(elements, e)
	}
	return elements
}

// elements gives the elements of a level that adds nothing to them.
func (m *model) elements(l *level, members []element) []element {
	elements := m.admit(l, members)
	for _, e := range elements {
		m.failed = m.failed || e.faulty && !l.waits
	}
	return elements
}

type row map[*level]element

// combine gives every way to take one row of each list, the first varying slowest.
func combine(lists ...[]row) []row {
	rows := []row{{}}
	for _, list := range lists {
		var longer []row
		for _, start := range rows {
			for _, rest := range list {
				joined := maps.Clone(start)
				maps.Copy(joined, rest)
				longer = append(longer, joined)
			}
		}
		rows = longer
	}
	return rows
}

// rows gives the rows of a level in one element of its parent. They leave out the joins that have many.
func (m *model) rows(l *level, parent *cell, above row) (rows []row) {
	var members []element
	if l.union != nil {
		members = m.unionMembers(l, parent)
	} else {
		members = m.members(l, m.follow(l.parent, parent, l.optional, l.steps...))
	}
	for _, e := range m.elements(l, members) {
		here := combine([]row{above}, []row{{l: e}})
		for _, joined := range l.joins {
			if !joined.join.many {
				here = m.join(joined, here)
			}
		}
		if here == nil {
			continue
		}
		lists := [][]row{here}
		for _, below := range l.below {
			lists = append(lists, m.rows(below, e.cell, here[0]))
		}
		rows = append(rows, combine(lists...)...)
	}
	return rows
}

// distinctNames requires a name of its own of each element.
func (m *model) distinctNames(elements []element) {
	owners := map[string]*cell{}
	for _, e := range elements {
		name, ok := e.name()
		m.failed = m.failed || !ok
		m.collided = m.collided || owners[name] != nil && owners[name] != e.given
		owners[name] = e.given
	}
}

package properties

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A model works out what a call should give, in the plainest way.
type model struct {
	data       []*cell
	ignoreCase bool
	// matching says that deep_merge has match = "name".
	matching bool

	entries map[string][]cty.Value
	// order has the key of each entry, in input order.
	order            []string
	failed, collided bool
	// mayFail says that the manual leaves open whether the call is refused. If it is not, the entries hold.
	mayFail bool

	// met has the elements that the model came to, inResult those that are in an entry, and leftBy the options
	// that leave one out. All go by the element as it was given.
	met      []*cell
	inResult map[*cell]bool
	leftBy   map[*cell][]string
	// parents has the node that each node of a flat tree names.
	parents map[*cell]*cell
	// lone and mapped say where a level met a lone value, and a map that is not empty.
	lone, mapped map[string]bool
	// conditionFailed says that a condition could not be tried on some element, whether or not that counted.
	// ranOut says that some row ended early.
	conditionFailed, ranOut bool
	// nullMatched says that a bare joined level was tried on a match that is null, and wholeTested that a wanted
	// null, [] or {} was tried on a collection. The last release answers both otherwise.
	nullMatched, wholeTested bool
}

func newModel(ignoreCase bool) *model {
	return &model{
		ignoreCase: ignoreCase,
		entries:    map[string][]cty.Value{},
		inResult:   map[*cell]bool{},
		leftBy:     map[*cell][]string{},
		parents:    map[*cell]*cell{},
		lone:       map[string]bool{},
		mapped:     map[string]bool{},
	}
}

// fold gives the form in which a text is compared, and goes into a key.
func (m *model) fold(text string) string {
	text = cty.NormalizeString(text)
	if m.ignoreCase {
		return cty.NormalizeString(strings.ToLower(text))
	}
	return text
}

func (m *model) same(a, b string) bool { return m.fold(a) == m.fold(b) }

func (m *model) add(key string, entry cty.Value) {
	key = m.fold(key)
	m.entries[key] = append(m.entries[key], entry)
	m.order = append(m.order, key)
}

// A level is a generated level of a path, a dimension, an end of a mesh, or a join.
type level struct {
	name     string
	steps    []string
	optional bool
	naming   string   // "", "name", "#", "@" or "."
	union    []string // the attributes of a union, all with "?" if the level is optional
	ifAbsent bool     // the call has if_absent = { <name> = "none" }
	scalars  bool     // its elements are generated as strings, numbers and bools
	listed   bool     // its collections must be lists, since it is the last level of ordered_keys
	parent   *level
	below    []*level

	link       string   // the attribute in which an element names others, if the call has one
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
	// missed says that it is what a join gives where nothing matches.
	missed bool
	// keyed says that its name is its key in a map, and not a value.
	keyed bool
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
// if that is allowed and there is no look-alike.
func (l *level) read(c *cell, optional bool, names ...string) (*cell, bool) {
	for _, name := range names {
		inner := c.attr(name)
		if inner == nil {
			forgiven := c.null() || optional && !c.misspelt(name) && (c.mapping() || l == nil || l.attributes == nil)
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
	case (l.naming == "#" || l.listed) && (collection.mapping() || collection.value.Type().IsSetType()),
		l.naming == "@" && !collection.mapping(),
		l.naming == "." && collection.mapping():
		m.failed = true
	case collection.scalar():
		cells = []*cell{collection}
	}
	// In a list of names, the first spelling counts.
	spellingsMatter := m.ignoreCase && collection.sequence() && l.naming != "name"
	collection.level = l.naming != "#" && !l.indexed && !spellingsMatter
	collection.table = l.naming == "name" && collection.sequence()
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
			e.keyed = true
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

// allows checks an element against the level's option attributes.
func (l *level) allows(c *cell) bool {
	if l.attributes == nil || c.value.IsNull() {
		return true
	}
	return mapLike(c.value) && !slices.ContainsFunc(c.names, func(name string) bool { return !slices.Contains(l.attributes, name) })
}

// fill applies attributes and defaults.
func (m *model) fill(l *level, e element) element {
	m.failed = m.failed || !l.allows(e.cell)
	if l.defaults > 0 && !m.data[l.defaults].value.IsNull() {
		m.failed = m.failed || slices.ContainsFunc(m.data[l.defaults].names, e.misspelt)
		e.cell = m.merge("replace", m.data[l.defaults], e.cell)
	} else if l.defaults > 0 {
		m.data[l.defaults].look() // An unknown in its place need not be null.
	}
	return e
}

// admit filters and names some members.
func (m *model) admit(l *level, members []element) (elements []element) {
	var seen []string
	for _, e := range members {
		ownName := e.name == nil && l.naming != "name"
		passes := m.passes(l, &e, onElement)
		if passes {
			m.christen(l, &e)
			passes = m.passes(l, &e, onName)
		}
		if passes && ownName {
			if name, ok := e.name(); ok && slices.Contains(seen, m.fold(name)) {
				continue
			} else if ok {
				seen = append(seen, m.fold(name))
			}
		}
		if l.name != "" {
			m.met = append(m.met, e.given)
		}
		if passes {
			elements = append(elements, e)
		}
	}
	return elements
}

// christen names an element that does not have its name from its collection.
func (m *model) christen(l *level, e *element) {
	switch {
	case e.name != nil:
	case l.naming == "name":
		name := m.follow(l, e.cell, false, "name")
		m.failed = m.failed || !name.value.IsNull() && !name.value.Type().IsPrimitiveType() || e.given.emptyRow()
		e.name = name.text
	default:
		m.failed = m.failed || l.naming == "." && !e.given.scalar()
		e.name = e.given.text
	}
}

func (c *cell) emptyRow() bool {
	return len(c.names) >= 2 && !slices.ContainsFunc(c.cells, func(inner *cell) bool { return !inner.value.RawEquals(cty.StringVal("")) })
}

// elements gives the elements of a level that adds nothing to them.
func (m *model) elements(l *level, members []element) []element {
	elements := m.admit(l, members)
	for _, e := range elements {
		m.failed = m.failed || e.faulty && !l.waits
	}
	return elements
}

// A row has an element for each level. One that ends early, at a collection that has no elements, gives no entry,
// but the faults in its conditions count.
type row map[*level]element

func (m *model) end(r row) row {
	m.ranOut = true
	return combine([]row{r}, []row{{nil: {}}})[0]
}

func (r row) deadEnd() bool {
	_, ended := r[nil]
	return ended
}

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
		collection := m.follow(l.parent, parent, l.optional, l.steps...)
		m.checkLone(l, collection, above)
		members = m.members(l, collection)
	}
	if members == nil {
		return []row{m.end(above)}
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

// checkLone refuses a lone value where another collection of the level, under the same attribute of each union, is a map.
func (m *model) checkLone(l *level, collection *cell, above row) {
	where := l.name
	for outer := l.parent; outer != nil; outer = outer.parent {
		if outer.union != nil {
			attr, _ := above[outer].name()
			where += " " + attr
		}
	}
	m.lone[where] = m.lone[where] || collection.scalar()
	m.mapped[where] = m.mapped[where] || collection.mapping() && len(collection.cells) > 0
	m.failed = m.failed || m.lone[where] && m.mapped[where]
}

// distinctNames requires a name of its own of each element.
func (m *model) distinctNames(elements []element) {
	owners := map[string]*cell{}
	for _, e := range elements {
		name, ok := e.name()
		name = m.fold(name)
		m.failed = m.failed || !ok
		m.collided = m.collided || owners[name] != nil && owners[name] != e.given
		owners[name] = e.given
	}
}

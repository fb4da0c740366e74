package properties

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A level is a generated level of a path, a dimension, an end of a mesh, or a join.
type level struct {
	name     string
	steps    []string
	optional bool
	naming   string   // "", "name", "#", "@", "." or "1.."
	union    []string // the attributes of a union, all with "?" if the level is optional
	ifAbsent bool     // the call has if_absent = { <name> = "none" }
	scalars  bool     // its elements are generated as strings, numbers and bools
	listed   bool     // its collections must be lists, since it is the last level of ordered_keys
	ordered  bool     // it is a level of ordered_keys
	parent   *level
	below    []*level

	link       string   // the attribute in which an element names others, if the call has one
	attributes []string // nil if the call lists none
	defaults   int      // the index of its default in the data, or 0
	joined     []string // the inherited attributes, if their lists are joined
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
	// among is its collection, unless it is an attribute of a union or made up.
	among *cell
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
	case l.naming == "1..":
		return m.counted(collection)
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
		e := element{cell: c, given: c, among: collection}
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

// counted gives the numbers from 1 to a count.
func (m *model) counted(count *cell) (members []element) {
	text, _ := count.text()
	n, err := strconv.Atoi(text)
	m.failed = m.failed || err != nil || n < 0
	for i := range n {
		c := newCell(cty.NumberIntVal(int64(i + 1)))
		members = append(members, element{cell: c, given: c, name: fixed(strconv.Itoa(i + 1)), index: cty.NumberIntVal(int64(i))})
	}
	return members
}

// descend is follow for the steps to a collection or a link. A "?" does not forgive a value without attributes
// beside an object, and with strict it forgives none.
func (m *model) descend(l *level, e element, optional, strict bool, names ...string) *cell {
	for i := range names {
		if c, _ := l.read(e.cell, true, names[:i]...); !c.null() && !c.mapping() {
			m.failed = m.failed || strict || e.among != nil && slices.ContainsFunc(e.among.unread().cells, func(sibling *cell) bool {
				inner, _ := l.read(sibling, true, names[:i]...)
				return inner.mapping()
			})
		}
	}
	return m.follow(l, e.cell, optional, names...)
}

func (l *level) listsLoneValues(attr string) bool { return slices.Contains(l.joined, attr) }

func (m *model) unionMembers(l *level, parent element) (members []element) {
	names := slices.Clone(l.union)
	if l.ordered {
		slices.Reverse(names) // That is how the path writes them.
	}
	for _, name := range names {
		if c := m.descend(l.parent, parent, l.optional, l.ifAbsent, append(slices.Clone(l.steps), name)...); !c.null() {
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
		m.checkLookAlikes(e.cell, m.data[l.defaults])
		e.cell = m.merge("replace", m.data[l.defaults], e.cell)
	} else if l.defaults > 0 {
		m.data[l.defaults].look() // An unknown in its place need not be null.
	}
	return e
}

// checkLookAlikes refuses a cell that has a look-alike of an attribute of its default, at any depth. The names that
// the generators give to elements are no attributes.
func (m *model) checkLookAlikes(c, itsDefault *cell) {
	for i, name := range itsDefault.names {
		if j := slices.Index(c.names, name); j >= 0 {
			m.checkLookAlikes(c.cells[j], itsDefault.cells[i])
		} else if generatedAttr.MatchString(name) {
			m.failed = m.failed || c.misspelt(name)
		} else {
			// The default itself may have the slip.
			m.mayFail = m.mayFail || slices.ContainsFunc(c.names, func(has string) bool { return spelling.Alike(name, has) })
		}
	}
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

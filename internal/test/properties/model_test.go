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
	entries          map[string][]cty.Value
	failed, collided bool
}

func (m *model) add(key string, entry map[string]cty.Value) {
	key = cty.NormalizeString(key)
	m.entries[key] = append(m.entries[key], cty.ObjectVal(entry))
}

// follow goes through attributes. Null stays null, and what is missing is null if that is allowed.
func (m *model) follow(c *cell, optional bool, names ...string) *cell {
	for _, name := range names {
		if c.null() {
			break
		}
		if c = c.attr(name); c == nil {
			m.failed = m.failed || !optional
			return nullCell()
		}
	}
	return c
}

// A level is a generated level of a path, a dimension or an end of a mesh.
type level struct {
	name     string
	steps    []string
	optional bool
	naming   string // "", "name" or "#"
	where    bool   // the call has where = "<name>.on?"
	ifAbsent bool   // the call has if_absent = { <name> = "none" }
	scalars  bool   // its elements are generated as strings, numbers and bools
	below    []*level
}

// An element is what a level stands for in one row.
type element struct {
	*cell
	// name reads the element's name. It is a function, since a name that nothing reads decides no key.
	name func() (string, bool)
}

func fixed(name string) func() (string, bool) { return func() (string, bool) { return name, true } }

func (e element) nameValue() cty.Value {
	if name, ok := e.name(); ok {
		return cty.StringVal(name)
	}
	return cty.NullVal(cty.String)
}

func (m *model) passes(l *level, c *cell) bool {
	if !l.where {
		return true
	}
	on := m.follow(c, true, "on")
	if text, _ := on.text(); text == "False" {
		m.failed = true
	}
	return !on.null() && !on.value.RawEquals(cty.False)
}

func (m *model) elements(l *level, collection *cell) []element {
	cells := collection.cells
	switch {
	case collection.null() && l.ifAbsent && !l.where:
		return []element{{nullCell(), fixed("none")}}
	case collection.null():
		return nil
	case l.naming == "#" && (collection.mapping() || collection.value.Type().IsSetType()):
		m.failed = true
	case collection.scalar():
		cells = []*cell{collection}
	}
	collection.level = l.naming != "#"

	var elements []element
	var seen []string
	for i, c := range cells {
		e := element{cell: c}
		keyed := l.naming == "#" || l.naming == "" && collection.mapping()
		if !keyed && c.null() || !m.passes(l, c) {
			continue
		}
		switch {
		case l.naming == "#":
			e.name = fixed(strconv.Itoa(i))
		case keyed:
			e.name = fixed(collection.names[i])
		case l.naming == "name":
			name := m.follow(c, false, "name")
			m.failed = m.failed || !name.value.IsNull() && !name.value.Type().IsPrimitiveType()
			e.name = name.text
		default:
			e.name = c.text
			if name, ok := c.text(); ok && slices.Contains(seen, name) {
				continue
			} else if ok {
				seen = append(seen, name)
			}
		}
		elements = append(elements, e)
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

func (m *model) rows(l *level, from *cell) []row {
	var rows []row
	for _, e := range m.elements(l, m.follow(from, l.optional, l.steps...)) {
		lists := [][]row{{{l: e}}}
		for _, below := range l.below {
			lists = append(lists, m.rows(below, e.cell))
		}
		rows = append(rows, combine(lists...)...)
	}
	return rows
}

// without gives a value less the attribute that the steps lead to, if it has that.
func without(v cty.Value, steps []string) (cty.Value, bool) {
	if v.IsNull() || !mapLike(v) {
		return v, false
	}
	attrs := v.AsValueMap()
	inner, has := attrs[steps[0]]
	if delete(attrs, steps[0]); has && len(steps) > 1 {
		attrs[steps[0]], has = without(inner, steps[1:])
	}
	if !has {
		return v, false
	}
	return cty.ObjectVal(attrs), true
}

// A keying is a generated key template, and the options that go with it.
type keying struct {
	levels    []*level
	uses      []string // for each level: "" for nothing, "name" or "tag"
	separator string
	omitted   *level
}

func (g gen) keying(levels []*level, all bool) keying {
	k := keying{levels: levels, separator: pick(g, "/", "/", "")}
	for i, l := range levels {
		use := pick(g, "name", "name", "name", "name", "name", "tag", "")
		if use == "tag" && l.scalars || use == "" && i == len(levels)-1 && !slices.Contains(k.uses, "name") || all {
			use = "name"
		}
		k.uses = append(k.uses, use)
	}
	if all {
		k.separator = "/"
	}
	if g.oneIn(4) {
		k.omitted = pick(g, levels...)
	}
	return k
}

// join builds the template, or a row's key, from what each level gives.
func (k keying) join(piece func(l *level, use string) string) string {
	var pieces []string
	for i, l := range k.levels {
		if k.uses[i] != "" {
			pieces = append(pieces, piece(l, k.uses[i]))
		}
	}
	return strings.Join(pieces, k.separator)
}

func (k keying) template() cty.Value {
	return cty.StringVal(k.join(func(l *level, use string) string {
		return map[string]string{"name": "{" + l.name + "}", "tag": "{" + l.name + ".tag}"}[use]
	}))
}

func (k keying) options() map[string]cty.Value {
	options, absent := map[string]cty.Value{}, map[string]cty.Value{}
	var where []string
	for _, l := range k.levels {
		if l.where {
			where = append(where, l.name+".on?")
		}
		if l.ifAbsent {
			absent[l.name] = cty.StringVal("none")
			options["if_absent"] = cty.ObjectVal(absent)
		}
	}
	options["where"] = stringsOf(where)
	if k.omitted != nil {
		options["omit"] = stringsOf([]string{k.omitted.name})
	}
	return options
}

// collect adds an entry for each row. added gives any further attributes.
func (m *model) collect(k keying, rows []row, added func(row) map[string]cty.Value) {
	keys := make([]string, len(rows))
	for i, r := range rows {
		keys[i] = k.join(func(l *level, use string) string {
			read := r[l].name
			if use == "tag" {
				read = m.follow(r[l].cell, false, "tag").text
			}
			text, ok := read()
			m.failed = m.failed || !ok
			return text
		})
	}
	for i, r := range rows {
		entry := map[string]cty.Value{}
		if added != nil {
			entry = added(r)
		}
		for l, e := range r {
			entry[l.name+"_key"] = quietly(e)
			v, shown := e.value, l != k.omitted
			for _, below := range l.below {
				if shown = shown && len(below.steps) > 0; shown {
					v, _ = without(v, below.steps)
				}
			}
			if shown {
				entry[l.name] = v
			}
		}
		m.add(keys[i], entry)
	}
}

// quietly gives an element's name without that counting as deciding a key.
func quietly(e element) cty.Value {
	name := e.cell
	if i := slices.Index(e.names, "name"); i >= 0 {
		name = e.cells[i]
	}
	defer func(read bool) { name.read = read }(name.read)
	return e.nameValue()
}

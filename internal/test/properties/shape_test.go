package properties

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A shape is a generated key template, and the options that say what an entry holds.
type shape struct {
	levels    []*level
	uses      []string // for each level: "" for nothing, "name" or "tag"
	separator string
	omitted   *level
	// fields are the parts of the option value, by their names. A lone part has the name "".
	fields map[string]part
	// merged are the items of value, if that is a list. Each is like fields.
	merged []map[string]part
}

// shape draws one for some levels, and puts all their options in a scenario. With byDefault, the key is the
// default one. added are the parts that the operation adds.
func (g gen) shape(s *scenario, levels []*level, byDefault bool, added ...part) shape {
	k := shape{levels: levels, separator: pick(g, "/", "/", "", "X")}
	s.levels = levels
	for _, l := range levels {
		use := pick(g, "name", "name", "name", "name", "name", "tag", "")
		switch {
		case l.join != nil && (byDefault || !l.join.many && !g.oneIn(6)):
			use = ""
		case use == "tag" && !l.hasAttrs(), byDefault:
			use = "name"
		}
		k.uses = append(k.uses, use)
	}
	if strings.Join(k.uses, "") == "" {
		k.uses[0] = "name"
	}
	if byDefault {
		k.separator = "/"
	}
	if g.oneIn(4) {
		k.omitted = pick(g, levels...)
		s.put(stringsOf([]string{k.omitted.name}), "omit")
	}
	if g.oneIn(6) {
		k.merged = g.merged(s, levels, added)
	} else if g.oneIn(3) {
		k.fields = g.fields(pick(g, []string{""}, []string{"x"}, []string{"x", "y"}), levels, added)
		s.put(writtenFields(k.fields), "value")
	}
	if g.oneIn(4) {
		s.ignoreCase = true
		s.put(cty.True, "ignore_case")
	}
	conditions := map[bool][]cty.Value{}
	for _, l := range levels {
		for _, c := range l.conditions {
			conditions[c.unless] = append(conditions[c.unless], c.written())
		}
		if l.ifAbsent {
			s.put(cty.StringVal("none"), "if_absent", l.name)
		}
		if l.attributes != nil {
			s.put(stringsOf(l.attributes), "attributes", l.name)
		}
	}
	for unless, option := range map[bool]string{false: "where", true: "unless"} {
		if conditions[unless] != nil {
			s.put(cty.TupleVal(conditions[unless]), option)
		}
	}
	if g.oneIn(10) {
		s.putData(cty.True, "enabled")
		s.deciding = append(s.deciding, len(s.data)-1)
	}
	return k
}

func (g gen) fields(names []string, levels []*level, added []part) map[string]part {
	fields := map[string]part{}
	for _, name := range names {
		l := pick(g, levels...)
		choices := append([]part{{level: l, name: true}}, added...)
		if !l.walkedAtOnce() {
			choices = append(choices, part{level: l}, part{level: l, attr: "data"})
		}
		if l.union == nil && l.naming != "@" && (l.naming != "" || l.scalars || g.oneIn(4)) {
			choices = append(choices, part{level: l, index: true})
		}
		fields[name] = pick(g, choices...)
		l.indexed = l.indexed || fields[name].index
	}
	return fields
}

// merged draws value as a list: mostly one element, and objects of parts that now and then clash with it.
func (g gen) merged(s *scenario, levels []*level, added []part) []map[string]part {
	items := []map[string]part{g.fields([]string{pick(g, "x", "x", "x", "zone")}, levels, added)}
	if l := pick(g, levels...); l.hasAttrs() {
		items = slices.Insert(items, g.upTo(1), map[string]part{"": {level: l}})
	}
	if g.oneIn(3) {
		items = append(items, g.fields([]string{pick(g, "y", "y", "x", "")}, levels, nil))
	}
	var written []cty.Value
	for _, fields := range items {
		written = append(written, writtenFields(fields))
	}
	s.put(cty.TupleVal(written), "value")
	return items
}

func writtenFields(fields map[string]part) cty.Value {
	return loneOrObject(fields, func(p part) cty.Value { return cty.StringVal(p.String()) })
}

func loneOrObject(fields map[string]part, valueOf func(part) cty.Value) cty.Value {
	if p, lone := fields[""]; lone {
		return valueOf(p)
	}
	attrs := map[string]cty.Value{}
	for name, p := range fields {
		attrs[name] = valueOf(p)
	}
	return cty.ObjectVal(attrs)
}

// walkedAtOnce reports whether the level's elements are themselves the collection of the next.
func (l *level) walkedAtOnce() bool {
	return len(l.below) > 0 && len(l.below[0].steps) == 0 && l.below[0].union == nil
}

// hasAttrs reports whether the level's elements are generated as items.
func (l *level) hasAttrs() bool { return !l.scalars && !l.walkedAtOnce() }

// join builds the template, or a row's key, from what each level gives.
func (k shape) join(piece func(l *level, use string) string) string {
	var pieces []string
	for i, l := range k.levels {
		if k.uses[i] != "" {
			pieces = append(pieces, piece(l, k.uses[i]))
		}
	}
	return strings.Join(pieces, k.separator)
}

func (k shape) template() cty.Value {
	return cty.StringVal(k.join(func(l *level, use string) string {
		return map[string]string{"name": "{" + l.name + "}", "tag": "{" + l.name + ".tag}"}[use]
	}))
}

func (m *model) keyOf(k shape, r row) string {
	return k.join(func(l *level, use string) string {
		read := r[l].name
		if use == "tag" {
			read = m.follow(l, r[l].cell, false, "tag").text
			m.failed = m.failed || r[l].given.emptyRow()
		}
		text, ok := read()
		m.failed = m.failed || !ok
		return m.forKey(text, use == "name" && r[l].keyed)
	})
}

// forKey checks a text that goes into a key.
func (m *model) forKey(text string, keyOfAMap bool) string {
	m.failed = m.failed || !keyOfAMap && text != strings.TrimSpace(text)
	return text
}

// collect adds an entry for each row.
func (m *model) collect(k shape, rows []row) {
	// A faulty condition counts in a row that gives an entry, which entryOf sees to, and in one that ends early if
	// no condition leaves anything out. If one does, the manual does not say whether that excuses it.
	m.mayFail = m.mayFail || m.conditionFailed && m.ranOut
	for _, r := range rows {
		for l, e := range r {
			m.failed = m.failed || e.faulty && l.join == nil && len(m.leftBy) == 0
		}
	}
	rows = slices.DeleteFunc(rows, row.deadEnd)
	keys := make([]string, len(rows))
	for i, r := range rows {
		keys[i] = m.keyOf(k, r)
	}
	for i, r := range rows {
		m.add(keys[i], m.entryOf(k, r))
	}
}

// entryOf reads copies, since what an entry holds decides no key. Where a level is called node or request,
// its name is no attribute of the default entry.
func (m *model) entryOf(k shape, r row) cty.Value {
	entry := map[string]cty.Value{}
	r = maps.Clone(r)
	for l, e := range r {
		m.failed = m.failed || e.faulty
		m.inResult[e.given] = true
		name := quietly(e)
		e.cell, e.name = newCell(l.shown(e.value)), newCell(name).text
		r[l] = e
		if maps.Copy(entry, e.added); l.name != "node" && l.name != "request" {
			entry[l.name+"_key"] = name
		}
		if l != k.omitted && !l.walkedAtOnce() {
			entry[l.name] = e.value
		}
	}
	read := func(p part) cty.Value {
		c, ok := p.read(r[p.level])
		m.failed = m.failed || !ok
		return c.value
	}
	switch {
	case k.fields != nil:
		return loneOrObject(k.fields, read)
	case k.merged != nil:
		var objects []*cell
		for _, fields := range k.merged {
			objects = append(objects, newCell(loneOrObject(fields, read)))
		}
		return m.sideBySide(objects)
	default:
		return cty.ObjectVal(entry)
	}
}

// sideBySide merges objects one level deep. Of two values for one attribute, one must be null. As in
// deep_merge, a null that has a type wins over one that has none.
func (m *model) sideBySide(objects []*cell) cty.Value {
	attrs := map[string]cty.Value{}
	for _, object := range objects {
		m.failed = m.failed || !object.null() && !object.mapping()
		for i, name := range object.names {
			earlier, taken := attrs[name]
			switch v := object.cells[i].value; {
			case taken && v.IsNull() && v.Type() == cty.DynamicPseudoType:
			case !taken || earlier.IsNull():
				attrs[name] = v
			case !v.IsNull():
				m.failed = true
			}
		}
	}
	return cty.ObjectVal(attrs)
}

// shown gives an element without its link, and without what the levels below walk into.
func (l *level) shown(v cty.Value) cty.Value {
	if l.link != "" {
		v, _ = without(v, []string{l.link})
	}
	for _, below := range l.below {
		for _, name := range below.union {
			v, _ = without(v, append(slices.Clone(below.steps), name))
		}
		if below.union == nil && len(below.steps) > 0 {
			v, _ = without(v, below.steps)
		}
	}
	return v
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

// quietly gives an element's name without that counting as deciding a key.
func quietly(e element) cty.Value {
	name := e.cell
	if i := slices.Index(e.names, "name"); i >= 0 {
		name = e.cells[i]
	}
	defer func(read bool) { name.read = read }(name.read)
	return e.nameValue()
}

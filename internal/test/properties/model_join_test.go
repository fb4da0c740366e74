package properties

import "github.com/zclconf/go-cty/cty"

// A join is a generated join. It seeks the zone of another level's element.
type join struct {
	from   int // the index of its collection in the data
	reads  *level
	byName bool // it compares the elements' names, and not their zones
	// alsoOn: the elements must also have on = "true". mayMiss: the placeholder has a "?".
	alsoOn, mayMiss bool
	optional, many  bool
	// decides says that keys depend on what it finds.
	decides bool
}

// join adds a join that reads a level, and gives its own.
func (g gen) join(s *scenario, reads *level, name string, mayBeMany bool) *level {
	j := &join{reads: reads, byName: g.oneIn(3), mayMiss: g.oneIn(2), optional: g.oneIn(2), many: mayBeMany && g.oneIn(3)}
	j.alsoOn = !j.byName && g.oneIn(4)
	attrs, list := map[string]cty.Value{}, []cty.Value{}
	for _, zone := range []string{"p", "q", "p", "q"}[:pick(g, 1, 2, 2, 2, 2, 3, 4)] {
		item := g.spoil(g.item(pair{"zone", cty.StringVal(zone)}))
		if j.byName && g.oneIn(5) {
			item = cty.NullVal(item.Type()) // a name with nothing written under it
		}
		if j.byName && g.oneIn(8) {
			item = g.flag()
		}
		if _, taken := attrs[zone]; taken {
			zone += "2"
		}
		attrs[zone], list = item, append(list, item)
	}
	from := mappingOf(attrs, g.oneIn(2))
	if !j.byName && g.oneIn(3) {
		from = sequenceOf(list, g.oneIn(3), g.oneIn(2))
	}

	sought := cty.StringVal("{" + reads.name + ".zone" + map[bool]string{true: "?"}[j.mayMiss] + "}")
	on := map[string]cty.Value{"zone": sought}
	if j.alsoOn {
		on["on?"] = cty.StringVal("true")
	}
	if !j.byName {
		sought = cty.ObjectVal(on)
	}
	s.put(sought, "join", name, "on")
	s.put(cty.BoolVal(j.optional), "join", name, "optional")
	s.put(cty.BoolVal(j.many), "join", name, "many")
	j.from = s.putData(g.spoil(from), "join", name, "from")

	l := &level{name: name, join: j, parent: reads, waits: true}
	if reads.join != nil {
		l.parent = reads.parent
	}
	l.parent.joins = append(l.parent.joins, l)
	matched := condition{part: part{level: l}, unless: g.oneIn(4)}
	g.filter(l, true, matched, matched)
	if g.oneIn(8) {
		l.attributes = itemAttrs
	}
	return l
}

// join gives each row once with each of its matches.
func (m *model) join(l *level, rows []row) (joined []row) {
	for _, r := range rows {
		if r.deadEnd() {
			joined = append(joined, r)
			continue
		}
		matches := m.matches(l, r[l.join.reads])
		if matches == nil {
			joined = append(joined, m.end(r))
		}
		for _, e := range matches {
			if e.faulty || m.passes(l, &e, onElement) && m.passes(l, &e, onName) {
				joined = append(joined, combine([]row{r}, []row{{l: e}})...)
			}
		}
	}
	return joined
}

func (m *model) matches(l *level, seeker element) (matches []element) {
	j, from, miss := l.join, m.data[l.join.from], nullElement(func() (string, bool) { return "", false })
	miss.missed = true
	brokenSeeker := j.reads.join != nil && seeker.faulty && seeker.value.IsNull()
	if !j.decides {
		from, seeker.cell = from.unread(), seeker.unread()
	}
	zone, sound := j.reads.read(seeker.cell, j.mayMiss, "zone")
	sought, given := zone.text()
	sound = sound && (given || zone.null()) && !from.scalar() && !brokenSeeker

	nearMiss, nearMissStays := false, false
	for _, e := range m.admit(&level{}, m.members(&level{}, from)) {
		sound = sound && l.allows(e.cell)
		var near bool
		text, has := e.name()
		if j.byName {
			sound = sound && has
		} else {
			c, ok := l.read(e.cell, false, "zone")
			text, has = c.text()
			sound = sound && ok && (has || c.null())
		}
		if j.alsoOn {
			c, found := l.read(e.cell, true, "on")
			on, ok := c.text()
			sound = sound && found && (ok || c.null())
			near = has && word(on) == "true"
			has = has && m.same(on, "true")
		} else {
			near = has
		}
		if has && given && m.same(text, sought) {
			matches = append(matches, e)
		} else if near && given && word(text) == word(sought) {
			nearMiss = true
			nearMissStays = nearMissStays || j.many && m.passes(l, &e, onElement) && m.passes(l, &e, onName)
		}
	}
	sound = sound && !nearMissStays
	absent := j.mayMiss && sought == ""
	switch {
	case !sound, !absent && matches == nil && (!j.optional || nearMiss), !absent && len(matches) > 1 && !j.many:
		miss.faulty = true
		return []element{miss}
	case (absent || matches == nil) && !j.many:
		return []element{miss}
	case absent:
		return nil
	default:
		return matches
	}
}

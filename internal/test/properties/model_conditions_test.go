package properties

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A condition is a generated item of where or unless.
type condition struct {
	part
	// wanted is nil for a bare part.
	wanted []cty.Value
	unless bool
}

// A part is a generated part: the level's element, or one of these.
type part struct {
	level       *level
	attr, added string // an attribute, which has a "?", or one that the operation adds
	name, index bool
}

// The points at which conditions are tried.
const (
	onElement = iota
	onName
	onAdded
)

func (p part) stage() int {
	switch {
	case p.added != "":
		return onAdded
	case p.name:
		return onName
	default:
		return onElement
	}
}

func (p part) String() string {
	switch {
	case p.added != "":
		return p.added
	case p.name:
		return p.level.name + "_key"
	case p.index:
		return p.level.name + "#"
	case p.attr != "":
		return p.level.name + "." + p.attr + "?"
	default:
		return p.level.name
	}
}

func (p part) read(e element) (*cell, bool) {
	switch {
	case p.added != "":
		return newCell(e.added[p.added]), true
	case p.name:
		return newCell(e.nameValue()), true
	case p.index && e.index == cty.NilVal:
		return nullCell(), false
	case p.index:
		return newCell(e.index), true
	case p.attr != "":
		return p.level.read(e.cell, true, p.attr)
	default:
		return e.cell, true
	}
}

// filter gives a level some conditions. more are those that only its operation can have.
func (g gen) filter(l *level, hasAttrs bool, more ...condition) {
	text, null := cty.StringVal, cty.NullVal(cty.DynamicPseudoType)
	name, on := part{level: l, name: true}, part{level: l, attr: "on"}
	choices := append(slices.Clone(more),
		condition{part: name},
		condition{part: name, wanted: []cty.Value{text("a"), text("b"), cty.NumberIntVal(1)}, unless: true},
	)
	if hasAttrs {
		zoneOrLabels := part{level: l, attr: pick(g, "zone", "labels")}
		zones := pick(g, []cty.Value{text("p")}, []cty.Value{text("q"), null}, []cty.Value{text("Q")})
		choices = append(choices,
			condition{part: on},
			condition{part: on},
			condition{part: on, unless: g.oneIn(2)},
			condition{part: on, wanted: pick(g, []cty.Value{cty.True}, []cty.Value{cty.False, null})},
			condition{part: part{level: l, attr: "data"}},
			condition{part: zoneOrLabels, wanted: zones, unless: g.oneIn(2)},
			condition{part: zoneOrLabels, wanted: []cty.Value{text("q")}, unless: g.oneIn(2)},
		)
		whole := pick(g, null, cty.EmptyTupleVal, cty.EmptyObjectVal, cty.ListValEmpty(cty.String))
		choices = append(choices, condition{part: part{level: l, attr: pick(g, "labels", "data")}, wanted: []cty.Value{whole}, unless: !g.oneIn(4)})
	}
	if l.naming == "#" {
		choices = append(choices, condition{part: part{level: l, index: true}, wanted: []cty.Value{text("1")}, unless: true})
	}
	if g.choosy && hasAttrs && g.oneIn(2) {
		l.conditions = append(l.conditions, condition{part: on})
	}
	for g.oneIn(4) && len(l.conditions) < 3 {
		l.conditions = append(l.conditions, pick(g, choices...))
	}
}

func (c condition) written() cty.Value {
	switch len(c.wanted) {
	case 0:
		return cty.StringVal(c.String())
	case 1:
		return cty.ObjectVal(map[string]cty.Value{c.String(): c.wanted[0]})
	default:
		return cty.ObjectVal(map[string]cty.Value{c.String(): cty.TupleVal(c.wanted)})
	}
}

func (c condition) option() string {
	if c.unless {
		return "unless"
	}
	return "where"
}

// passes tries the conditions of one stage. One that cannot be tried marks the element.
func (m *model) passes(l *level, e *element, stage int) bool {
	passes := true
	for _, c := range l.conditions {
		if c.stage() != stage {
			continue
		}
		switch met, sound := m.try(c, *e); {
		case !sound:
			e.faulty, m.conditionFailed = true, true
		case met == c.unless:
			passes = false
			m.leftBy[e.given] = append(m.leftBy[e.given], c.option())
		}
	}
	return passes
}

func (m *model) try(c condition, e element) (met, sound bool) {
	v, ok := c.read(e)
	switch {
	case !ok:
		return false, false
	case c.wanted != nil:
		met, sound = m.equalsWanted(c, v)
		return met, sound && !m.hidesOtherAnswer(c, v, met)
	case c.level.join != nil && c.part == (part{level: c.level}):
		return !e.missed, e.missed || !e.saysNo()
	default:
		return bare(v, c.level.listsLoneValues(c.attr))
	}
}

var boolWords = map[string]bool{
	"true": true, "yes": true, "y": true, "on": true, "1": true,
	"false": false, "no": false, "n": false, "off": false, "0": false,
}

// word gives text without its outer spaces and its letter case.
func word(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// saysNo reports whether a join's match is a flag that is off. The generators name no element as a flag is spelt.
// An unknown in its place leaves the keys known, so it does not count as read.
func (e element) saysNo() bool {
	text, _ := e.unread().text()
	truth, isBool := boolWords[word(text)]
	return isBool && !truth && e.keyed
}

// hidesOtherAnswer reports whether a cell is blank, and was merged over a value for which a condition has another answer.
func (m *model) hidesOtherAnswer(c condition, v *cell, met bool) bool {
	if !v.value.RawEquals(cty.StringVal("")) {
		return false
	}
	for _, hidden := range slices.Backward(v.origins()) {
		if !hidden.value.IsNull() && !hidden.value.RawEquals(v.value) {
			otherMet, sound := m.equalsWanted(c, hidden)
			return (otherMet && sound) != met
		}
	}
	return false
}

// allFlags reports whether a list holds only bools, or text for them of which some is not true.
func allFlags(list *cell, anyWord bool) (flags bool) {
	for _, item := range list.unread().cells {
		text, isScalar := item.text()
		truth, isBool := boolWords[word(text)]
		switch {
		case item.null():
		case word(text) == "true", word(text) == "false", anyWord && isScalar && (isBool || text == ""):
			flags = flags || !truth || item.value.Type() == cty.Bool
		default:
			return false
		}
	}
	return flags
}

// bare tries a part that has no wanted values. What could be meant either way cannot be tried.
func bare(v *cell, listedByInherit bool) (met, sound bool) {
	switch {
	case v.null():
		return false, true
	case v.value.Type() == cty.Bool:
		return v.value.True(), true
	case !v.scalar():
		return true, len(v.cells) > 0 && (v.mapping() || !allFlags(v, listedByInherit))
	}
	text, _ := v.text()
	truth, isBool := boolWords[word(text)]
	return true, word(text) != "" && (truth || !isBool)
}

// equalsWanted tries a part against wanted values. A wanted null or {} tests the part as a whole, and {} stands for any
// empty collection. An empty list that has a type matches nothing, and [] cannot be tried on an empty part.
func (m *model) equalsWanted(c condition, v *cell) (met, sound bool) {
	wholesOnly := true
	for _, wanted := range c.wanted {
		switch {
		case wanted.IsNull():
			met = met || v.null()
		case wanted.Type().IsListType():
		case wanted.Type().IsTupleType():
			return false, v.null() || v.scalar() || len(v.cells) > 0
		case !wanted.Type().IsPrimitiveType():
			met = met || !v.null() && !v.scalar() && len(v.cells) == 0
		default:
			wholesOnly = false
		}
	}
	if met || wholesOnly {
		return met, true
	}
	return m.holdsWanted(c, v)
}

// holdsWanted compares a value, or each element of a list, with the wanted strings, numbers and bools.
func (m *model) holdsWanted(c condition, v *cell) (met, sound bool) {
	switch {
	case v.null():
		return false, true
	case v.mapping():
		return false, false
	case v.sequence():
		sound = true
		for _, item := range v.cells {
			itemMet, itemSound := m.holdsWanted(c, item)
			met = met || itemMet
			sound = sound && itemSound
		}
		return met, met || sound
	}
	text, _ := v.text()
	if c.wanted[0].Type() != cty.Bool {
		return m.among(text, c.wanted), !m.nearlyWanted(c, text)
	}
	if word(text) == "" {
		return slices.ContainsFunc(c.wanted, cty.Value.IsNull), true
	}
	truth, isBool := boolWords[word(text)]
	return isBool && c.wanted[0].True() == truth, isBool
}

func (m *model) among(text string, wanted []cty.Value) bool {
	return slices.ContainsFunc(wanted, func(v cty.Value) bool {
		name, ok := newCell(v).text()
		return ok && m.same(name, text)
	})
}

// nearlyWanted reports whether a text is nearly one that a condition wants, and no condition names it for that part.
func (m *model) nearlyWanted(c condition, text string) bool {
	for _, other := range c.level.conditions {
		if other.part == c.part && m.among(text, other.wanted) {
			return false
		}
	}
	return slices.ContainsFunc(c.wanted, func(wanted cty.Value) bool {
		name, ok := newCell(wanted).text()
		number, err := cty.ParseNumberVal(word(text))
		return ok && word(name) == word(text) || err == nil && number.RawEquals(wanted)
	})
}

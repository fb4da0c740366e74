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
	choices := []condition{{part: part{level: l, name: true}}}
	if hasAttrs {
		choices = append(choices, condition{part: part{level: l, attr: "on"}}, condition{part: part{level: l, attr: "on"}}, condition{part: part{level: l, attr: "data"}})
	}
	if !g.released {
		choices = append(choices, condition{part: part{level: l, name: true}, wanted: []cty.Value{text("a"), text("b"), cty.NumberIntVal(1)}, unless: true})
		choices = append(choices, more...)
	}
	if !g.released && hasAttrs {
		choices = append(choices,
			condition{part: part{level: l, attr: "on"}, unless: g.oneIn(2)},
			condition{part: part{level: l, attr: "on"}, wanted: pick(g, []cty.Value{cty.True}, []cty.Value{cty.False, null})},
			condition{part: part{level: l, attr: pick(g, "zone", "labels")}, wanted: pick(g, []cty.Value{text("p")}, []cty.Value{text("q"), null}), unless: g.oneIn(2)},
		)
	}
	if l.naming == "#" && !g.released {
		choices = append(choices, condition{part: part{level: l, index: true}, wanted: []cty.Value{text("1")}, unless: true})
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

// passes tries the conditions of one stage. One that cannot be tried marks the element.
func (m *model) passes(l *level, e *element, stage int) bool {
	passes := true
	for _, c := range l.conditions {
		if c.stage() != stage {
			continue
		}
		v, ok := c.read(*e)
		met, sound := c.test(v)
		if !ok || !sound {
			e.faulty, m.conditionFailed = true, true
		} else if met == c.unless {
			passes = false
		}
	}
	return passes
}

func (c condition) test(v *cell) (met, sound bool) {
	text, _ := v.text()
	word, isText := strings.ToLower(strings.TrimSpace(text)), v.scalar() && v.value.Type() == cty.String
	switch {
	case c.wanted == nil:
		return !v.null() && !v.value.RawEquals(cty.False), !isText || word != "false" && (word != "" || !c.unless)
	case v.mapping():
		return false, false
	case !v.null() && !v.scalar():
		sound = true
		for _, item := range v.cells {
			itemMet, itemSound := c.test(item)
			met, sound = met || itemMet, sound && itemSound
		}
		return met, met || sound
	}
	againstBool := c.wanted[0].Type() == cty.Bool
	if againstBool {
		text = word
	}
	return slices.ContainsFunc(c.wanted, func(wanted cty.Value) bool {
		if v.null() || againstBool && word == "" {
			return wanted.IsNull()
		}
		name, ok := newCell(wanted).text()
		return ok && name == text
	}), !againstBool || word == "" || word == "true" || word == "false"
}

package fault

import (
	"regexp"
	"slices"
	"strconv"
)

// A Place says where a value stands in an argument: input["hub"].subnets[2].
//
// Places are immutable and share their parents, so a walk can afford one for every value that it
// passes. Only those that end up in a message are ever spelt out.
type Place struct {
	parent *Place
	name   string
	index  int
	step   step
	// several has the places that this one stands for, if Several made it.
	several *[]*Place
}

type step uint8

const (
	rootStep step = iota
	attrStep
	keyStep
	indexStep
)

var bareName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)

// Root is the place of a whole argument.
func Root(argument string) *Place { return &Place{name: argument} }

// Several gives one place that stands for many unknown ones, so that passing them on costs no more than
// passing one. It is spelt as the first of them, and is nil if there are none.
func Several(places ...*Place) *Place {
	switch len(places) {
	case 0:
		return nil
	case 1:
		return places[0]
	}
	place := new(*places[0])
	place.several = new(slices.Clone(places))
	return place
}

// Attr is the place of an attribute: .name, or ["name"] where HCL would need that.
func (p *Place) Attr(name string) *Place { return &Place{parent: p, name: name, step: attrStep} }

// Key is the place of an element that has a name: ["name"].
func (p *Place) Key(name string) *Place { return &Place{parent: p, name: name, step: keyStep} }

// Index is the place of an element that has a position: [2].
func (p *Place) Index(i int) *Place { return &Place{parent: p, index: i, step: indexStep} }

// Argument names the argument that the place is in.
func (p *Place) Argument() string {
	for p.parent != nil {
		p = p.parent
	}
	return p.name
}

// Within reports whether the place is outer itself, or was reached from it.
func (p *Place) Within(outer *Place) bool {
	return p != nil && (p == outer || p.parent.Within(outer))
}

// Size estimates the length of String, without spelling it.
func (p *Place) Size() int {
	if p == nil {
		return 0
	}
	return p.parent.Size() + len(p.name) + len(`[""]`)
}

func (p *Place) String() string { return string(p.appendTo(nil)) }

func (p *Place) appendTo(text []byte) []byte {
	if p.step == rootStep {
		return append(text, p.name...)
	}
	text = p.parent.appendTo(text)
	switch {
	case p.step == indexStep:
		return append(strconv.AppendInt(append(text, '['), int64(p.index), 10), ']')
	case p.step == attrStep && bareName.MatchString(p.name):
		return append(append(text, '.'), p.name...)
	default:
		return append(strconv.AppendQuote(append(text, '['), p.name), ']')
	}
}

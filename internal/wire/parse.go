package wire

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/zclconf/go-cty/cty"
)

var (
	namedTypes      = map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool, "dynamic": cty.DynamicPseudoType}
	collectionTypes = map[string]func(cty.Type) cty.Type{"list": cty.List, "map": cty.Map, "set": cty.Set}
	errNoType       = errors.New("not a type")
)

// parseType reads a type in JSON: a name, or a kind and what it holds.
func parseType(text []byte) (cty.Type, error) {
	p := typeParser{rest: text}
	ty := p.next(&sibling{})
	if p.skipSpace(); p.failed || len(p.rest) > 0 {
		return cty.NilType, errNoType
	}
	return ty, nil
}

// A typeParser acts as if the text had ended once it has failed.
type typeParser struct {
	rest   []byte
	failed bool
}

// A sibling is the type that was read last in an object or a tuple. The elements of a collection mostly have
// one type, which is then built only once.
type sibling struct {
	text []byte
	ty   cty.Type
}

func (p *typeParser) next(last *sibling) cty.Type {
	p.skipSpace()
	start := p.rest
	if rest, same := bytes.CutPrefix(start, last.text); same && last.text != nil {
		p.rest = rest
		return last.ty
	}
	var ty cty.Type
	var ok bool
	if p.take('[') {
		ty = p.compound()
	} else if ty, ok = namedTypes[p.name()]; !ok {
		return p.fail()
	}
	*last = sibling{text: start[:len(start)-len(p.rest)], ty: ty}
	return ty
}

// compound reads the rest of a type whose opening bracket has been taken.
func (p *typeParser) compound() (ty cty.Type) {
	kind, last := p.name(), &sibling{}
	switch p.expect(','); kind {
	case "object":
		attrs := map[string]cty.Type{}
		p.each('{', '}', func() {
			name := p.name()
			p.expect(':')
			attrs[name] = p.next(last)
		})
		// A third item lists the optional attributes, which mean nothing in the type of a value.
		if ty = cty.Object(attrs); p.take(',') {
			p.each('[', ']', func() { p.name() })
		}
	case "tuple":
		var elements []cty.Type
		p.each('[', ']', func() { elements = append(elements, p.next(last)) })
		ty = cty.Tuple(elements)
	case "list", "map", "set":
		ty = collectionTypes[kind](p.next(last))
	default:
		return p.fail()
	}
	p.expect(']')
	return ty
}

// each reads the items between two brackets. cty may write null where there are none.
func (p *typeParser) each(opening, closing byte, item func()) {
	p.skipSpace()
	if rest, none := bytes.CutPrefix(p.rest, []byte("null")); none {
		p.rest = rest
		return
	}
	if p.expect(opening); p.take(closing) {
		return
	}
	for more := true; more; more = p.take(',') {
		item()
	}
	p.expect(closing)
}

// name reads a string.
func (p *typeParser) name() (name string) {
	p.skipSpace()
	start, escaped := p.rest, false
	p.expect('"')
	for i := 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			escaped, i = true, i+1
		case '"':
			if p.rest = p.rest[i+1:]; !escaped {
				return string(start[1 : i+1])
			}
			if json.Unmarshal(start[:i+2], &name) != nil {
				p.fail()
			}
			return name
		}
	}
	p.fail()
	return ""
}

func (p *typeParser) skipSpace() {
	for len(p.rest) > 0 && p.rest[0] <= ' ' {
		p.rest = p.rest[1:]
	}
}

func (p *typeParser) take(c byte) bool {
	if p.skipSpace(); len(p.rest) == 0 || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *typeParser) expect(c byte) {
	if !p.take(c) {
		p.fail()
	}
}

func (p *typeParser) fail() cty.Type {
	p.rest, p.failed = nil, true
	return cty.DynamicPseudoType
}

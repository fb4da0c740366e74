package walk

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// name names an element. One of a map, a union or a count has its name already, unless the level says otherwise.
func (l *Level) name(b *Binding) {
	original := b.Original()
	switch {
	case b.synthetic(), l.spec.Counted:
	case l.spec.NamedBy != nil:
		if n, f := b.follow(b.node, l.spec.NamedBy, false); !b.Fail(f) {
			b.nameFrom(n)
		}
	case l.spec.ByIndex:
		b.name = cty.StringVal(strconv.Itoa(b.position))
	case !b.inList():
	case l.spec.NameListed != nil:
		l.nameByHook(b)
	case !l.spec.ByValue && !value.MayBeScalar(original.Value):
		b.name = cty.NullVal(cty.String)
	case l.guardsNames():
		b.Fail(l.unaskedName(b.from))
	case l.guardsLoneValues() && !value.IsSequence(b.from.Value.Type()):
		b.Fail(loneName(original))
	default:
		b.nameFrom(original)
	}
}

func (l *Level) nameByHook(b *Binding) {
	switch n, named := l.spec.NameListed(b); {
	case !b.readable():
	case named:
		b.nameFrom(n)
	default:
		b.leaveOut(becauseUnnamed)
	}
}

func (b *Binding) nameFrom(n value.Node) {
	name, f := n.Name()
	b.name, b.namePlace = name, n.Place
	b.Fail(f)
}

// namedByValue reports whether the element's name was a value, and not a map's key, an index or a setting.
func (b *Binding) namedByValue() bool {
	if b.synthetic() || b.level.spec.ByIndex {
		return false
	}
	return !b.namedByKey()
}

// NoNameFault is the fault of an element whose name is null, where one is needed.
func (b *Binding) NoNameFault() *fault.Fault {
	if original := b.Original(); b.namePlace == original.Place {
		return fault.At(original.Place, "is %s in a list, so it has no name. %s", value.Describe(original.Value), b.level.spec.NoNameRemedy)
	}
	return fault.At(b.namePlace, "is null, so its element has no name. Give it one, or take the element out.")
}

// nameText gives the element's name where it must have a known one. If it has not, it is no longer readable.
func (b *Binding) nameText() string {
	switch {
	case !b.readable():
	case !b.name.IsKnown():
		b.makeKeysUnknown(b.namePlace)
	case b.name.IsNull():
		b.Fail(b.NoNameFault())
	default:
		return b.name.AsString()
	}
	return ""
}

// canonicalName gives the spelling in which a known name is compared.
func (b *Binding) canonicalName() string { return b.Comparison().Canonical(b.name.AsString()) }

func (b *Binding) hasEmptyName() bool { return value.KnownNotNull(b.name) && b.name.AsString() == "" }

func (l *Level) refuseEmptyRow(b *Binding) {
	if l.spec.NamedBy != nil && b.hasEmptyName() {
		b.Fail(b.emptyRow(l.spec.NamedBy))
	}
}

// emptyRow refuses a row of nothing but commas, whose attribute at some steps would name it.
//
// It cannot be skipped. If the other cells were unknown, the row would then come or go with them.
func (b *Binding) emptyRow(steps pattern.Attrs) *fault.Fault {
	row := b.Original()
	if !value.IsKnownMapping(row.Value) || row.Value.LengthInt() < 2 {
		return nil
	}
	for _, text := range value.UnsortedEntries(row.Value) {
		if !text.RawEquals(cty.StringVal("")) {
			return nil
		}
	}
	var conditions []string
	for _, l := range b.level.sameElements() {
		conditions = append(conditions, fmt.Sprintf(`"%s.%s" = ""`, l.spec.Name, steps))
	}
	return fault.At(row.Place, "is an empty row, which would become an entry whose name is empty. Take it out, or leave such rows out with unless = { %s }.",
		strings.Join(conditions, ", "))
}

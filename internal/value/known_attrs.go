package value

import (
	"iter"
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// KnownAttrs are the attributes that a call names in one kind of element, and those that it names inside them.
// It decides whether an attribute that an element lacks is missing or misspelt. The zero value is empty.
//
// An attribute of the data is a misspelling if it looks like one that the element lacks, and the call does not
// name it too. So {kind=port?|ports?} says that both of those are meant.
type KnownAttrs struct {
	attrs map[string]*KnownAttrs
	// holdsNames says that the element is a map whose keys are names, such as those of users, and so never misspelt.
	holdsNames bool

	// index has the attributes, once a name has been looked up. resembled has the answer for each such name,
	// since the rows of a table all have the same ones.
	index     spelling.Index
	resembled map[string][]string
}

// A Misspelling is an attribute that an element has, in place of one that the call names.
type Misspelling struct{ Found, Meant string }

// Add records the attributes that some steps name. It must come before any search.
func (v *KnownAttrs) Add(steps pattern.Attrs) {
	for _, step := range steps {
		if v.attrs == nil {
			v.attrs = map[string]*KnownAttrs{}
		}
		if v.attrs[step.Name] == nil {
			v.attrs[step.Name] = &KnownAttrs{}
		}
		v = v.attrs[step.Name]
	}
}

// Inside gives the known attributes inside an attribute that has been added.
func (v *KnownAttrs) Inside(name string) *KnownAttrs { return v.attrs[name] }

// At is Inside for a run of steps. It is nil unless they have been added.
func (v *KnownAttrs) At(steps pattern.Attrs) *KnownAttrs {
	for _, step := range steps {
		if v = v.Inside(step.Name); v == nil {
			break
		}
	}
	return v
}

// HoldsNames records that the element's keys are names, and gives the known attributes of what lies under them.
func (v *KnownAttrs) HoldsNames() iter.Seq[*KnownAttrs] {
	v.holdsNames = true
	return maps.Values(v.attrs)
}

// Misspelt searches an element for a misspelling of any of the attributes that are sought. Of several, it
// gives the first in bytewise order.
func (v *KnownAttrs) Misspelt(element cty.Value, sought func(attr string) bool) (first Misspelling, found bool) {
	if v.holdsNames || !IsKnownMapping(element) {
		return first, false
	}
	for name := range Names(element) {
		comesLater := found && name > first.Found
		if v.attrs[name] != nil || comesLater {
			continue
		}
		for _, attr := range v.resembledBy(name) {
			if _, has := Get(element, attr); !has && sought(attr) {
				first, found = Misspelling{Found: name, Meant: attr}, true
				break
			}
		}
	}
	return first, found
}

// resembledBy gives the known attributes that a name in the data looks like.
func (v *KnownAttrs) resembledBy(name string) []string {
	if v.resembled == nil {
		v.resembled = map[string][]string{}
		for attr := range v.attrs {
			v.index.Add(attr)
		}
	}
	attrs, searched := v.resembled[name]
	if !searched {
		attrs = v.index.Alike(name)
		if headers := fault.Headers(name); len(headers) > 1 {
			for _, header := range headers {
				attrs = append(attrs, v.index.Alike(header)...)
			}
		}
		v.resembled[name] = attrs
	}
	return attrs
}

// Fault words a misspelling in the element at a place. ifBoth says what to write if both names are meant.
func (m Misspelling) Fault(element *fault.Place, ifBoth string) *fault.Fault {
	if cause := fault.Disguise(m.Found, m.Meant); cause != "" {
		return fault.At(element, "has no attribute %q. %s", m.Meant, cause)
	}
	return fault.At(element, "has no attribute %q, but has %q. Correct the one that is misspelt. If they are different attributes, %s.", m.Meant, m.Found, ifBoth)
}

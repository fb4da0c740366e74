package value

import (
	"iter"
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// Vocabulary are the attributes that a call names in one kind of element, and those that it names inside them.
// It decides whether an attribute that an element lacks is missing or misspelt. The zero value is empty.
//
// An attribute of the data is a misspelling if it looks like one that the element lacks, and the call does not
// name it too. So {kind=port?|ports?} says that both of those are meant.
type Vocabulary struct {
	words map[string]*Vocabulary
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
func (v *Vocabulary) Add(steps pattern.Attrs) {
	for _, step := range steps {
		if v.words == nil {
			v.words = map[string]*Vocabulary{}
		}
		if v.words[step.Name] == nil {
			v.words[step.Name] = &Vocabulary{}
		}
		v = v.words[step.Name]
	}
}

// Inside gives the known attributes inside an attribute that has been added.
func (v *Vocabulary) Inside(name string) *Vocabulary { return v.words[name] }

// At is Inside for a run of steps. It is nil unless they have been added.
func (v *Vocabulary) At(steps pattern.Attrs) *Vocabulary {
	for _, step := range steps {
		if v = v.Inside(step.Name); v == nil {
			break
		}
	}
	return v
}

// HoldsNames records that the element's keys are names, and gives the known attributes of what lies under them.
func (v *Vocabulary) HoldsNames() iter.Seq[*Vocabulary] {
	v.holdsNames = true
	return maps.Values(v.words)
}

// Misspelt searches an element for a misspelling of any of the attributes that are sought. Of several, it
// gives the first in bytewise order.
func (v *Vocabulary) Misspelt(element cty.Value, sought func(word string) bool) (first Misspelling, found bool) {
	if v.holdsNames || !HasAttrs(element) {
		return first, false
	}
	for name := range Names(element) {
		comesLater := found && name > first.Found
		if v.words[name] != nil || comesLater {
			continue
		}
		for _, word := range v.resembledBy(name) {
			if _, has := Get(element, word); !has && sought(word) {
				first, found = Misspelling{Found: name, Meant: word}, true
				break
			}
		}
	}
	return first, found
}

// resembledBy gives the known attributes that a name in the data looks like.
func (v *Vocabulary) resembledBy(name string) []string {
	if v.resembled == nil {
		v.resembled = map[string][]string{}
		for word := range v.words {
			v.index.Add(word)
		}
	}
	words, searched := v.resembled[name]
	if !searched {
		words = v.index.Alike(name)
		if headers := fault.Headers(name); len(headers) > 1 {
			for _, header := range headers {
				words = append(words, v.index.Alike(header)...)
			}
		}
		v.resembled[name] = words
	}
	return words
}

// Fault words a misspelling in the element at a place. ifBoth says what to write if both names are meant.
func (m Misspelling) Fault(element *fault.Place, ifBoth string) *fault.Fault {
	if cause := fault.Disguise(m.Found, m.Meant); cause != "" {
		return fault.At(element, "has no attribute %q. %s", m.Meant, cause)
	}
	return fault.At(element, "has no attribute %q, but has %q. Correct the one that is misspelt. If they are different attributes, %s.", m.Meant, m.Found, ifBoth)
}

package pairing

import "github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"

// A Sole collects candidates, and gives one if there is no other. It is the one test of uniqueness.
type Sole struct {
	first *facts.Object
	many  bool
}

// Contested stands for a candidate that is not known, so that no other is the only one.
var Contested = Sole{many: true}

// SoleOf collects some objects.
func SoleOf(objects ...*facts.Object) Sole {
	var s Sole
	for _, o := range objects {
		s = s.And(Sole{first: o})
	}
	return s
}

// And collects the candidates of both.
func (s Sole) And(other Sole) Sole {
	if s.first == nil {
		s, other = other, s
	}
	return Sole{s.first, s.many || other.HasOtherThan(s.first)}
}

// Get gives the only candidate, or nil.
func (s Sole) Get() *facts.Object {
	if s.many {
		return nil
	}
	return s.first
}

// IsEmpty reports whether there is no candidate at all.
func (s Sole) IsEmpty() bool { return s == Sole{} }

// HasOtherThan reports whether there is a candidate beside an object.
func (s Sole) HasOtherThan(o *facts.Object) bool {
	if s.many {
		return true
	}
	return s.first != nil && s.first != o
}

// SoleBy collects objects by a name that each has.
func SoleBy(objects []*facts.Object, nameOf func(*facts.Object) string) map[string]Sole {
	groups := map[string]Sole{}
	for _, o := range objects {
		groups[nameOf(o)] = groups[nameOf(o)].And(SoleOf(o))
	}
	return groups
}

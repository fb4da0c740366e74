package walk

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A read is an attribute of a level's elements that a setting mentions.
type read struct {
	attr string
	// by makes a fault whose subject is the setting.
	by func(format string, args ...any) *fault.Fault
}

// Reads records that a setting takes these steps from the level's elements, for the option attributes.
func (l *Level) Reads(steps pattern.Attrs, setting pattern.Source) {
	if len(steps) > 0 {
		l.reads = append(l.reads, read{attr: steps[0].Name, by: setting.Fault})
	}
}

// Attributes lists all the attributes that a level's elements may have.
func (q *Query) Attributes(level pattern.Source, names []string) *fault.Fault {
	l, f := q.ownLevel(level)
	if f == nil {
		l.attributes = map[string]bool{}
		for _, name := range names {
			l.attributes[name] = true
		}
	}
	return f
}

// Check gives a fault for each setting that reads an attribute which no element may have.
func (q *Query) Check() (faults []*fault.Fault) {
	for _, l := range q.levels {
		for _, r := range l.reads {
			if l.attributes != nil && !l.attributes[r.attr] {
				faults = append(faults, r.by("has the attribute %q, which is not in attributes[%q]. %s Correct it, or add it to that list.",
					r.attr, l.spec.Name, fault.Choices{Given: r.attr, Valid: maps.Keys(l.attributes)}))
			}
		}
	}
	return faults
}

// check applies the option attributes to an element.
func (l *Level) check(b *Binding) bool {
	if b.madeUp() || l.attributes == nil && l.fallback == nil {
		return true
	}
	if l.spec.Normalize != nil {
		itsDefault := value.At(value.Null, nil)
		if l.fallback != nil {
			itsDefault = *l.fallback
		}
		b.replace(l.spec.Normalize(b.node, itsDefault))
	}
	n := b.node
	if l.attributes == nil || !value.Given(n.Value) {
		return true
	}
	if !value.IsMapping(n.Value.Type()) {
		return !b.Fail(fault.At(n.Place, "is %s, and attributes[%q] says that it is an object. Write one with some of those attributes, or null.",
			value.Describe(n.Value), l.spec.Name))
	}
	var strays []string
	for name := range value.Names(n.Value) {
		if !l.attributes[name] {
			strays = append(strays, name)
		}
	}
	slices.Sort(strays)
	for _, name := range strays {
		b.Fail(fault.At(n.Place, "has the attribute %q, which is not in attributes[%q]. %s", name, l.spec.Name, stray{name, l.attributes}))
	}
	return b.readable()
}

// A stray words the remedy for an attribute that is not allowed, when it is printed.
type stray struct {
	name    string
	allowed map[string]bool
}

func (s stray) String() string {
	for _, name := range slices.Sorted(maps.Keys(s.allowed)) {
		if cause := fault.Disguise(s.name, name); cause != "" {
			return cause
		}
	}
	return fault.Choices{Given: s.name, Valid: maps.Keys(s.allowed)}.String()
}

package walk

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A read is the steps that a setting takes into a level's elements, such as tags.Name for {vm.tags.Name}.
type read struct {
	steps pattern.Attrs
	// by makes a fault whose subject is the setting.
	by func(format string, args ...any) *fault.Fault
}

// An attributeList is all the attributes that a level's elements may have.
type attributeList struct {
	// level is the name under which the option lists them.
	level string
	names map[string]bool
}

// Reads records that a setting takes these steps from the level's elements.
func (l *Level) Reads(steps pattern.Attrs, setting pattern.Source) {
	l.Mentions(steps)
	if len(steps) > 0 {
		l.reads = append(l.reads, read{steps: steps, by: setting.Fault})
	}
}

// Mentions is Reads for steps that the operation itself takes. The option attributes need not list them.
func (l *Level) Mentions(steps pattern.Attrs) { l.knownAttrs.Add(steps) }

// Attributes lists all the attributes that a level's elements may have. A list for one end of a pair serves the
// other too, unless that has its own.
func (q *Query) Attributes(level pattern.Source, names []string) *fault.Fault {
	l, f := q.findLevel(level.Text, level)
	if f != nil {
		return f
	}
	l.attributes = &attributeList{level: level.Text, names: map[string]bool{}}
	for _, name := range names {
		l.attributes.names[name] = true
	}
	for _, twin := range l.sameElements() {
		twin.attributes = cmp.Or(twin.attributes, l.attributes)
	}
	return nil
}

// Check gives a fault for each setting that reads an attribute which no element may have.
func (q *Query) Check() (faults []*fault.Fault) {
	for _, l := range q.levels {
		for _, r := range l.reads {
			if list, attr := l.attributes, r.steps[0].Name; list != nil && !list.names[attr] {
				faults = append(faults, r.by("has the attribute %q, which is not in attributes[%q]. %s Correct it, or add it to that list.",
					attr, list.level, fault.Choices{Given: attr, Valid: maps.Keys(list.names)}))
			}
		}
	}
	return faults
}

// checkAttributes applies the option attributes to an element.
func (l *Level) checkAttributes(b *Binding) {
	hasOptions := l.attributes != nil || l.defaults != nil
	if b.synthetic() || !hasOptions {
		return
	}
	if l.spec.Normalize != nil {
		itsDefault := value.At(value.Null, nil)
		if l.defaults != nil {
			itsDefault = *l.defaults
		}
		b.replace(l.spec.Normalize(b.node, itsDefault))
	}
	for _, f := range l.attributes.faultsOf(b) {
		b.Fail(f)
	}
}

// faultsOf gives a fault for each attribute of an element that is not in the list. A nil list allows all.
func (list *attributeList) faultsOf(b *Binding) (faults []*fault.Fault) {
	n := b.node
	if list == nil || !value.KnownNotNull(n.Value) {
		return nil
	}
	if !value.IsMapping(n.Value.Type()) {
		return []*fault.Fault{fault.At(n.Place, "is %s, and attributes[%q] says that it is an object. Write one with some of those attributes, or null.",
			value.Describe(n.Value), list.level)}
	}
	var strays []string
	for name := range value.Names(n.Value) {
		if !list.names[name] {
			strays = append(strays, name)
		}
	}
	slices.Sort(strays)
	for _, name := range strays {
		f := fault.At(n.Place, "has the attribute %q, which is not in attributes[%q]. %s", name, list.level, strayRemedy{name, list.names})
		faults = append(faults, b.from.dedupe(f, faultKey{has: name}))
	}
	return faults
}

// A strayRemedy is the remedy for an attribute that is not allowed. It looks for a near miss only if it is printed.
type strayRemedy struct {
	name    string
	allowed map[string]bool
}

func (s strayRemedy) String() string {
	for _, name := range slices.Sorted(maps.Keys(s.allowed)) {
		if cause := fault.Disguise(s.name, name); cause != "" {
			return cause
		}
	}
	return fault.Choices{Given: s.name, Valid: maps.Keys(s.allowed)}.String()
}

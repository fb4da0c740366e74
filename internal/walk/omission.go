package walk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// What can leave an element out.
const (
	byWhere   = "where"
	byUnless  = "unless"
	byEnabled = "enabled"
	byJoin    = "join"
	byPath    = "path"
)

// A reason says why an element gives no entry. One reason serves many elements.
type reason struct {
	// by is empty for a reason that explain does not list.
	by   string
	text string
	// byCondition says that a condition is behind it, or may be. The deferred faults of the elements above then do
	// not count: see Binding.dropRowless.
	byCondition bool
	// unknownAt is the place of the unknowns that decide whether a condition is behind it, if that is not settled.
	unknownAt *fault.Place
}

// rank orders reasons by whether a condition is behind them: no, perhaps, or surely. None is behind nil.
func (r *reason) rank() int {
	switch {
	case r == nil || !r.byCondition:
		return 0
	case r.unknownAt != nil:
		return 1
	default:
		return 2
	}
}

var (
	becauseNull     = &reason{by: byPath, text: "It is null."}
	becauseUnnamed  = &reason{by: byPath, text: "Its name is null or empty."}
	becauseRepeated = &reason{}
	// becauseFaulty ranks as a condition, so that one fault does not bring deferred ones in its wake.
	becauseFaulty   = &reason{byCondition: true}
	becauseDisabled = &reason{by: byEnabled, text: "The option enabled is false."}
)

// An Omission is an element that gave no entry.
type Omission struct {
	Place *fault.Place
	// By is "where", "unless", "enabled", "join" or "path", and Reason a sentence.
	By, Reason string
}

// Omissions gathers the elements that a query leaves out. A nil one gathers nothing.
type Omissions struct{ bindings []*Binding }

func (o *Omissions) add(b *Binding) {
	// A join's matches are no elements of the input: the element that seeks them is listed in their place.
	if o == nil || b.level.join != nil {
		return
	}
	if hasReason := b.leftOut != nil && b.leftOut.by != ""; hasReason && b.hasOwnPlace() {
		o.bindings = append(o.bindings, b)
	}
}

// hasOwnPlace reports whether the element lies in no unknown value. One that does is known only from that value's
// type, and has that value's place.
func (b *Binding) hasOwnPlace() bool {
	if b.level.spec.Union != nil && !b.Original().Value.IsKnown() {
		return false // The object that holds a union's attributes may be the unknown one.
	}
	if b.parent == nil {
		return true
	}
	return b.from.Value.IsKnown() && b.parent.Original().Value.IsKnown()
}

// Disable records that the option enabled leaves out a whole input.
func (o *Omissions) Disable(input value.Node) {
	o.add(&Binding{node: input, level: &Level{}, status: status{leftOut: becauseDisabled}})
}

// First gives the first of the elements in input order, less those that lie inside another.
func (o *Omissions) First(most int) (first []Omission) {
	slices.SortStableFunc(o.bindings, func(a, b *Binding) int { return cmp.Compare(a.serial, b.serial) })
	listed, spelt := map[*Binding]bool{}, map[string]bool{}
	for _, b := range o.bindings {
		if len(first) == most {
			break
		}
		listed[b] = true
		place, which := b.Original().Place, b.whichOfCount()
		if b.liesInside(listed) || spelt[place.String()+which] {
			continue
		}
		spelt[place.String()+which] = true
		first = append(first, Omission{Place: place, By: b.leftOut.by, Reason: which + b.leftOut.text})
	}
	return first
}

// whichOfCount words which element of a count this is, since they all have its place. It is empty for any other.
func (b *Binding) whichOfCount() string {
	if !b.level.spec.Counted || b.synthetic() {
		return ""
	}
	return fmt.Sprintf("This is the count's element %s. ", b.name.AsString())
}

func (b *Binding) liesInside(some map[*Binding]bool) bool {
	for above := b.parent; above != nil; above = above.parent {
		if some[above] {
			return true
		}
	}
	return false
}

// noElements is the reason of an element in which the level finds nothing.
func (l *Level) noElements() *reason {
	if l.whyEmpty == nil {
		l.whyEmpty = &reason{by: byPath, text: fmt.Sprintf("The collection of the level {%s} is null, missing or empty.", l.spec.Name)}
		if l.spec.Counted {
			l.whyEmpty.text = fmt.Sprintf("The count of the level {%s} is null, missing or 0.", l.spec.Name)
		}
		if l.join != nil {
			l.whyEmpty = &reason{by: byJoin, text: fmt.Sprintf("It has no match in the join %q, which gives an entry for each match.", l.spec.Name)}
		}
	}
	return l.whyEmpty
}

// addOtherBranches lists the elements in the other branches of a parent, where one branch has lost all of its own.
func (o *Omissions) addOtherBranches(parent *Binding, empty *branch) {
	if o == nil {
		return
	}
	why := &reason{by: empty.why.by, text: fmt.Sprintf("No element of the level {%s} is left to go with it.", empty.level.spec.Name)}
	for _, b := range slices.Concat(parent.below...) {
		b.leaveOut(why)
	}
}

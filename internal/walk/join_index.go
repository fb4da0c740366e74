package walk

import (
	"slices"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// An index has the elements of a join's collection by what the join compares, so that each is read once.
type index struct {
	buckets map[string]*bucket
	// candidates are the elements that could match, in their order.
	candidates []*candidate
	// byLooseKey has the first candidate of each bucket by its loose spelling, once a near miss has been looked for.
	byLooseKey map[string][]*candidate
	// unknownAt is the place of the unknowns in elements that may turn out to match anything, if there are any.
	unknownAt *fault.Place
	// faults are deferred on every element that needs the join.
	faults []*fault.Fault
}

// A candidate is an element of a join's collection whose compared attributes are known and not null.
type candidate struct {
	*Binding
	scalars []value.Scalar
	outcome outcome // of the conditions on the join, once its bucket has been found
}

// A bucket is the candidates that are equal in what the join compares.
type bucket struct {
	all []*candidate
	// passing are those that no condition leaves out, and duplicate is one that cannot be the same as the first.
	// Both are worked out when the bucket is first found.
	passing   []*candidate
	duplicate *candidate
	examined  bool
}

// firstDuplicate gives the first candidate that cannot turn out to be the same element as the bucket's first, or nil.
func (b *bucket) firstDuplicate() *candidate {
	for _, c := range b.all[1:] {
		if !c.mayCoincide(b.all[0].Binding) {
			return c
		}
	}
	return nil
}

// bucketKey joins the spellings of some scalars so that different ones never give one key: "a" and "bc" give "1:a2:bc".
func bucketKey(scalars []value.Scalar, canonical func(value.Scalar) string) string {
	if len(scalars) == 1 {
		return canonical(scalars[0])
	}
	var key []byte
	for _, scalar := range scalars {
		text := canonical(scalar)
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return string(key)
}

// canonical gives the spelling in which the join compares a scalar.
func (j *join) canonical(scalar value.Scalar) string {
	return j.level.query.Comparison.Canonical(scalar.Text)
}

// makeIndex reads the join's collection. An element with a null in what is compared can match nothing, and is left out.
func (j *join) makeIndex() *index {
	ix, l := &index{buckets: map[string]*bucket{}}, j.level
	if v := j.From.Value; value.KnownNotNull(v) && v.Type().IsPrimitiveType() {
		ix.faults = []*fault.Fault{fault.At(j.From.Place, "is %s. Give the map, list or set in which to look.", value.Describe(v))}
		return ix
	}
	if value.IsOneHeader(j.From.Value) {
		ix.faults = []*fault.Fault{fault.OneHeader(j.From.Place)}
		return ix
	}
	var unknowns []*fault.Place
	for b := range l.members(&Binding{}, j.From) {
		l.runSteps(b, (*Level).skipNull, (*Level).name, (*Level).dropRepeat)
		if !b.kept() || b.Stopped() {
			continue
		}
		scalars, unknownAt, f := j.compared(b)
		switch {
		case f != nil:
			ix.addFault(f)
		case unknownAt != nil:
			unknowns = append(unknowns, unknownAt)
		case scalars != nil:
			ix.add(bucketKey(scalars, j.canonical), &candidate{Binding: b, scalars: scalars})
		}
	}
	ix.unknownAt = fault.Several(unknowns...)
	return ix
}

func (ix *index) add(key string, c *candidate) {
	if ix.buckets[key] == nil {
		ix.buckets[key] = &bucket{}
	}
	ix.buckets[key].all = append(ix.buckets[key].all, c)
	ix.candidates = append(ix.candidates, c)
}

func (ix *index) addFault(f *fault.Fault) {
	if len(ix.faults) <= fault.Most && !slices.Contains(ix.faults, f) {
		ix.faults = append(ix.faults, f)
	}
}

// compared reads what the join compares of an element. The scalars are nil unless all are known and none is null.
func (j *join) compared(b *Binding) (scalars []value.Scalar, unknownAt *fault.Place, f *fault.Fault) {
	if !b.Certain() {
		return nil, b.unknownAt, nil
	}
	if strays := j.level.attributes.faultsOf(b); strays != nil {
		return nil, nil, strays[0]
	}
	for _, match := range j.On {
		n, f := b.comparedBy(match)
		if f != nil {
			return nil, nil, f
		}
		switch text, f := n.Name(); {
		case f != nil:
			return nil, nil, f
		case !text.IsKnown():
			unknownAt = either(unknownAt, n.Place)
		case !text.IsNull():
			scalars = append(scalars, value.ScalarOf(n.Value))
		}
	}
	if len(scalars) < len(j.On) {
		scalars = nil
	}
	return scalars, unknownAt, nil
}

// comparedBy reads one of the things that a join compares of an element.
func (b *Binding) comparedBy(match Match) (value.Node, *fault.Fault) {
	switch {
	case match.Attr != nil:
		return b.Read(match.Attr)
	case b.name.IsNull():
		return b.node, fault.At(b.node.Place, "is %s in a list, so it has no name to compare. Compare one of its attributes: on = { name = %q }.",
			value.Describe(b.node.Value), match.Template.Text)
	default:
		return b.nameAsGiven(), nil
	}
}

// nameAsGiven gives the element's name, as the number that it was if it was one.
func (b *Binding) nameAsGiven() value.Node {
	if b.isOwnName() && b.level.spec.NamedBy == nil {
		return b.Original()
	}
	return b.Name()
}

// find gives the bucket of what is sought, or nil.
func (j *join) find(scalars []value.Scalar) *bucket {
	found := j.index.buckets[bucketKey(scalars, j.canonical)]
	if found == nil || found.examined {
		return found
	}
	found.examined = true
	for _, c := range found.all {
		c.outcome = j.level.try(c.Binding, onElement, onName)
		if c.outcome.leftOut == nil {
			found.passing = append(found.passing, c)
		}
	}
	if !j.Many {
		found.duplicate = found.firstDuplicate()
	}
	return found
}

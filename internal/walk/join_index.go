package walk

import (
	"iter"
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
	// nearly has the first candidate of each bucket by its loose spelling, once a near miss has been looked for.
	nearly map[string][]*candidate
	// unknown is the place of the unknowns in elements that may turn out to match anything, if there are any.
	unknown *fault.Place
	// faults are deferred on every element that needs the join.
	faults []*fault.Fault
}

// A candidate is an element of a join's collection whose compared attributes are known and not null.
type candidate struct {
	*Binding
	cells   []value.Cell
	outcome outcome // of the conditions on the join, once its bucket has been found
}

// A bucket is the candidates that are equal in what the join compares.
type bucket struct {
	all []*candidate
	// admitted are those that no condition leaves out, and rival is one that cannot be the same as the first.
	// Both are worked out when the bucket is first found.
	admitted []*candidate
	rival    *candidate
	examined bool
}

// firstRival gives the first candidate that cannot turn out to be the same element as the bucket's first, or nil.
func (b *bucket) firstRival() *candidate {
	for _, c := range b.all[1:] {
		if !c.mayMerge(b.all[0].Binding) {
			return c
		}
	}
	return nil
}

// bucketKey joins the spellings of some scalars so that different ones never give one key: "a" and "bc" give "1:a2:bc".
func bucketKey(cells []value.Cell, form func(value.Cell) string) string {
	if len(cells) == 1 {
		return form(cells[0])
	}
	var key []byte
	for _, cell := range cells {
		text := form(cell)
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return string(key)
}

// form gives the spelling in which the join compares a scalar.
func (j *join) form(cell value.Cell) string { return j.level.query.Comparison.Form(cell.Text) }

func (j *join) makeIndex() *index {
	ix, l := &index{buckets: map[string]*bucket{}}, j.level
	if v := j.From.Value; value.Given(v) && v.Type().IsPrimitiveType() {
		ix.faults = []*fault.Fault{fault.At(j.From.Place, "is %s. Give the map, list or set in which to look.", value.Describe(v))}
		return ix
	}
	if value.IsOneHeader(j.From.Value) {
		ix.faults = []*fault.Fault{fault.OneHeader(j.From.Place)}
		return ix
	}
	var unknowns []*fault.Place
	for b := range l.members(&Binding{}, j.From) {
		l.take(b, (*Level).present, (*Level).name, (*Level).dropRepeat)
		if !b.stays() || b.Stopped() {
			continue
		}
		cells, doubt, f := j.compared(b)
		switch {
		case f != nil:
			ix.addFault(f)
		case doubt != nil:
			unknowns = append(unknowns, doubt)
		case cells != nil:
			ix.add(bucketKey(cells, j.form), &candidate{Binding: b, cells: cells})
		}
	}
	ix.unknown = fault.Several(unknowns...)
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
func (j *join) compared(b *Binding) (cells []value.Cell, doubt *fault.Place, f *fault.Fault) {
	if !b.Certain() {
		return nil, b.doubt, nil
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
			doubt = either(doubt, n.Place)
		case !text.IsNull():
			cells = append(cells, value.CellOf(n.Value))
		}
	}
	if len(cells) < len(j.On) {
		cells = nil
	}
	return cells, doubt, nil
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
		return b.Given()
	}
	return b.Name()
}

// find gives the bucket of what is sought, or nil.
func (j *join) find(cells []value.Cell) *bucket {
	found := j.index.buckets[bucketKey(cells, j.form)]
	if found == nil || found.examined {
		return found
	}
	found.examined = true
	for _, c := range found.all {
		c.outcome = j.level.try(c.Binding, onElement, onName)
		if c.outcome.leftOut == nil {
			found.admitted = append(found.admitted, c)
		}
	}
	if !j.Many {
		found.rival = found.firstRival()
	}
	return found
}

// nearMiss gives a candidate that nearly matches, or nil: see value.Cell.Near.
func (j *join) nearMiss(cells []value.Cell) *candidate {
	for c := range j.nearBuckets(cells) {
		return c
	}
	return nil
}

// nearMissBeside gives a candidate outside the bucket that was found, which nearly matches and which no condition
// leaves out. It is nil if there is none, and one that is sure to stay if there is such a one.
func (j *join) nearMissBeside(found *bucket, cells []value.Cell) (near *candidate) {
	for first := range j.nearBuckets(cells) {
		if first == found.all[0] {
			continue
		}
		for _, near = range j.find(first.cells).admitted {
			if near.outcome.doubt == nil {
				return near
			}
		}
	}
	return near
}

// nearBuckets gives the first candidate of each bucket that matches, or nearly does.
func (j *join) nearBuckets(cells []value.Cell) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		if cells == nil {
			return
		}
		if j.index.nearly == nil {
			j.indexLoosely()
		}
		for _, c := range j.index.nearly[bucketKey(cells, value.Cell.Loose)] {
			if slices.EqualFunc(cells, c.cells, value.Cell.Near) && !yield(c) {
				return
			}
		}
	}
}

func (j *join) indexLoosely() {
	ix := j.index
	ix.nearly = map[string][]*candidate{}
	for _, c := range ix.candidates {
		if ix.buckets[bucketKey(c.cells, j.form)].all[0] == c {
			key := bucketKey(c.cells, value.Cell.Loose)
			ix.nearly[key] = append(ix.nearly[key], c)
		}
	}
}

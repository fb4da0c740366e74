package walk

import (
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// An index has the elements of a join's collection by what the join compares, so that each is read once.
type index struct {
	buckets map[string]*bucket
	// candidates are the elements that could match, in their order.
	candidates []*candidate
	// unknown stands for the unknowns of elements that may turn out to match anything, if there are any.
	unknown *fault.Place
	// faults wait on every element that needs the join.
	faults []*fault.Fault
}

// A candidate is an element of a join's collection whose compared attributes are known and not null.
type candidate struct {
	*Binding
	texts   []string
	outcome *outcome // of the conditions on the join, once they have been tried
}

// A bucket is the candidates that are equal in what the join compares.
type bucket struct {
	all []*candidate
	// admitted are those that no condition leaves out, and rival is one that cannot be the same as the first.
	// Both are worked out when the bucket is first found.
	admitted []*candidate
	rival    *candidate
	found    bool
}

// bucketKey joins texts so that different ones never give one key.
func bucketKey(texts []string) string {
	if len(texts) == 1 {
		return texts[0]
	}
	var key []byte
	for _, text := range texts {
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return string(key)
}

func (j *join) makeIndex() *index {
	ix, l := &index{buckets: map[string]*bucket{}}, j.level
	if v := j.From.Value; value.Given(v) && v.Type().IsPrimitiveType() {
		ix.faults = []*fault.Fault{fault.At(j.From.Place, "is %s. Give the map, list or set in which to look.", value.Describe(v))}
		return ix
	}
	var unknowns []*fault.Place
	for b := range l.members(&Binding{}, j.From) {
		if b.readable() && (!l.present(b) || !l.name(b) || l.repeats(b)) {
			continue
		}
		texts, open, f := j.compared(b)
		switch {
		case f != nil && len(ix.faults) <= fault.Most:
			ix.faults = append(ix.faults, f)
		case open != nil:
			unknowns = append(unknowns, open...)
		case texts != nil:
			key, c := bucketKey(texts), &candidate{Binding: b, texts: texts}
			if ix.buckets[key] == nil {
				ix.buckets[key] = &bucket{}
			}
			ix.buckets[key].all, ix.candidates = append(ix.buckets[key].all, c), append(ix.candidates, c)
		}
	}
	if unknowns != nil {
		ix.unknown = fault.Several(unknowns...)
	}
	return ix
}

// compared reads what the join compares of an element. The texts are nil unless all are known and none is null.
func (j *join) compared(b *Binding) (texts []string, unknowns []*fault.Place, f *fault.Fault) {
	if !b.Certain() {
		return nil, b.deciding, nil
	}
	for _, match := range j.On {
		n := b.Name()
		if match.Attr != nil {
			n, f = b.Read(match.Attr)
		} else if b.name.IsNull() {
			f = fault.At(b.node.Place, "is %s in a list, so it has no name to compare. Compare one of its attributes: on = { name = %q }.",
				value.Describe(b.node.Value), match.Template.Text)
		}
		if f != nil {
			return nil, nil, f
		}
		switch text, f := n.Name(); {
		case f != nil:
			return nil, nil, f
		case !text.IsKnown():
			unknowns = append(unknowns, n.Place)
		case !text.IsNull():
			texts = append(texts, text.AsString())
		}
	}
	if len(texts) < len(j.On) {
		texts = nil
	}
	return texts, unknowns, nil
}

// find gives the bucket of what is sought, or nil.
func (j *join) find(texts []string) *bucket {
	found := j.index.buckets[bucketKey(texts)]
	if found == nil || found.found {
		return found
	}
	found.found = true
	for _, c := range found.all {
		if c.outcome = new(j.level.try(c.Binding, onElement, onName)); !c.outcome.leftOut {
			found.admitted = append(found.admitted, c)
		}
		if first := found.all[0]; !j.Many && found.rival == nil && c != first && !c.mayMerge(first.Binding) {
			found.rival = c
		}
	}
	return found
}

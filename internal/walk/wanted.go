package walk

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Wanted is the values of a condition, any of which meets it. They are compared as names, so 80 equals "80".
// Null and an empty collection are compared with the part as a whole.
//
// A wanted value may be a secret, so no fault and no reason quotes one. They give its place.
type Wanted struct {
	place      *fault.Place
	comparison value.Comparison
	// names has the canonical spelling of each string, number and bool, in order. scalars has them as they were written, by
	// their loose spelling.
	names   []string
	scalars map[string][]wantedScalar
	// truths has the bools that are wanted, written as bools or as text.
	truths map[bool]bool

	null, empty bool
	// emptyTuple says that the values are [] itself. That may be a test for an empty part, or a list of wanted values
	// that has come out empty. A list that has a type can only be the second, and matches nothing.
	emptyTuple bool
	// bools says that one of the values is a bool, so that text is read as one. others says that one is a string or a number.
	bools, others bool
	unknownAt     *fault.Place

	// all is shared by the conditions on one part.
	all *spellings
}

// spellings has every text that the conditions on one part name. None of them is a near miss of another.
type spellings struct {
	names     map[string]bool
	unknownAt *fault.Place
}

// A wantedScalar is a wanted string, number or bool, and its place.
type wantedScalar struct {
	value.Scalar
	place *fault.Place
}

// Want reads a value, or a list of values.
func Want(n value.Node, comparison value.Comparison) (*Wanted, *fault.Fault) {
	w := &Wanted{comparison: comparison, place: n.Place, scalars: map[string][]wantedScalar{}, truths: map[bool]bool{}}
	w.emptyTuple = n.Value.RawEquals(cty.EmptyTupleVal)
	items := []value.Node{n}
	if value.KnownNotNull(n.Value) && value.IsSequence(n.Value.Type()) {
		items = slices.Collect(n.Items()) // Their places are indexes even in a set, and so quote nothing.
	}
	names := map[string]bool{}
	var unknowns []*fault.Place
	for _, item := range items {
		switch v := item.Value; {
		case !v.IsKnown():
			unknowns = append(unknowns, item.Place)
		case v.IsNull():
			w.null = true
		case value.Empty(v):
			w.empty = true
		case !v.Type().IsPrimitiveType():
			return nil, fault.At(item.Place, "is %s. Write a string, number, bool or null, or a list of those. "+
				"To compare an attribute, put it in the part: { \"subnet.tags.team\" = \"net\" }.", value.Describe(v))
		default:
			scalar := value.ScalarOf(v)
			names[comparison.Canonical(scalar.Text)] = true
			w.addScalar(wantedScalar{scalar, item.Place})
		}
	}
	w.names = slices.Sorted(maps.Keys(names))
	w.unknownAt = fault.Several(unknowns...)
	w.all = &spellings{names: names, unknownAt: w.unknownAt}
	return w, nil
}

func (w *Wanted) addScalar(scalar wantedScalar) {
	isRepeat := func(other wantedScalar) bool { return other.Scalar == scalar.Scalar }
	if loose := scalar.Loose(); !slices.ContainsFunc(w.scalars[loose], isRepeat) {
		w.scalars[loose] = append(w.scalars[loose], scalar)
	}
	if truth, ok := spelling.Truth(scalar.Text); ok {
		w.truths[truth] = true
	}
	w.bools = w.bools || scalar.Bool
	w.others = w.others || !scalar.Bool
}

// goesWith records that an earlier condition, if there is one, is on the same part.
func (w *Wanted) goesWith(earlier *Wanted) {
	if earlier != nil {
		maps.Copy(earlier.all.names, w.all.names)
		earlier.all.unknownAt = either(earlier.all.unknownAt, w.unknownAt)
		w.all = earlier.all
	}
}

// identity gives a text that two sets of known values share if they meet the same parts.
func (w *Wanted) identity() string {
	return fmt.Sprintf("%q %t %t %t %t", w.names, w.null, w.empty, w.emptyTuple, w.bools)
}

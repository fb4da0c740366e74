package walk

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Wanted is the values of a condition, any of which meets it. They are compared as names, so 80 equals "80".
// Null and an empty collection are compared with the part as a whole.
type Wanted struct {
	comparison value.Comparison
	// names has the form of each string, number and bool, in order. cells has them as they were written, by
	// their loose form.
	names []string
	cells map[string][]value.Cell
	// truths has the bools that are wanted, written as bools or as text.
	truths map[bool]bool

	null, empty bool
	// bools says that one of the values is a bool, so that text is read as one. others says that one is a string or a number.
	bools, others bool
	unknown       *fault.Place

	// all is shared by the conditions on one part.
	all *spellings
}

// spellings has every text that the conditions on one part name. None of them is a near miss of another.
type spellings struct {
	names   map[string]bool
	unknown *fault.Place
}

// Want reads a value, or a list of values.
func Want(n value.Node, comparison value.Comparison) (*Wanted, *fault.Fault) {
	w := &Wanted{comparison: comparison, cells: map[string][]value.Cell{}, truths: map[bool]bool{}, empty: value.Empty(n.Value)}
	names := map[string]bool{}
	var unknowns []*fault.Place
	for _, item := range n.OneOrMany() {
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
			cell := value.CellOf(v)
			names[comparison.Form(cell.Text)] = true
			w.addCell(cell, v.Type() == cty.Bool)
		}
	}
	w.names = slices.Sorted(maps.Keys(names))
	w.unknown = fault.Several(unknowns...)
	w.all = &spellings{names: names, unknown: w.unknown}
	return w, nil
}

func (w *Wanted) addCell(cell value.Cell, isBool bool) {
	if loose := cell.Loose(); !slices.Contains(w.cells[loose], cell) {
		w.cells[loose] = append(w.cells[loose], cell)
	}
	if truth, ok := spelling.Truth(cell.Text); ok {
		w.truths[truth] = true
	}
	w.bools = w.bools || isBool
	w.others = w.others || !isBool
}

// goesWith records that an earlier condition, if there is one, is on the same part.
func (w *Wanted) goesWith(earlier *Wanted) {
	if earlier != nil {
		maps.Copy(earlier.all.names, w.all.names)
		earlier.all.unknown = either(earlier.all.unknown, w.unknown)
		w.all = earlier.all
	}
}

// String words the values, for the reason of an element that is left out.
func (w *Wanted) String() string {
	var words []string
	for _, name := range w.names {
		if w.others {
			name = strconv.Quote(name)
		}
		words = append(words, name)
	}
	if w.null {
		words = append(words, "null")
	}
	if w.empty {
		words = append(words, "empty")
	}
	switch len(words) {
	case 0:
		return "among the wanted values"
	case 1:
		return words[0]
	default:
		return "one of " + fault.Series(words, func(word string) string { return word })
	}
}

// identity gives a text that two sets of known values share if they meet the same parts.
func (w *Wanted) identity() string {
	return fmt.Sprintf("%q %t %t %t", w.names, w.null, w.empty, w.bools)
}

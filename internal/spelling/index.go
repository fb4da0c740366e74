package spelling

import (
	"iter"
	"slices"
)

// longestSlipped bounds the work on one name. Nobody types a longer one by hand.
const longestSlipped = 100

// An Index finds the look-alikes of a name among many, without comparing it with each. The zero value is empty.
type Index struct {
	// byRemnant has each name under all its remnants. Two names that are one slip apart share one.
	byRemnant map[string][]string
}

// Add puts a name in the index.
func (ix *Index) Add(name string) {
	if ix.byRemnant == nil {
		ix.byRemnant = map[string][]string{}
	}
	for remnant := range remnants(name) {
		ix.byRemnant[remnant] = append(ix.byRemnant[remnant], name)
	}
}

// Alike gives the names in the index that look like this one, in bytewise order.
func (ix *Index) Alike(name string) (alike []string) {
	for remnant := range remnants(name) {
		for _, other := range ix.byRemnant[remnant] {
			if Alike(name, other) {
				alike = append(alike, other)
			}
		}
	}
	slices.Sort(alike)
	return slices.Compact(alike)
}

// remnants gives the characters of a name that count, its singular, and then those without each letter in turn.
func remnants(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		n := split(text)
		runes := n.runes
		if !yield(string(runes)) || len(runes) > longestSlipped {
			return
		}
		if singular, found := n.singular(); found && !yield(singular) {
			return
		}
		for i := range runes {
			if letters(runes[i:i+1]) == 1 && !yield(string(runes[:i])+string(runes[i+1:])) {
				return
			}
		}
	}
}

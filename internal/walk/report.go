// Package walk turns nested values into rows, and rows into a keyed result.
//
// It works in two stages. The first binds each level to the elements of its collection, which gives a
// tree of bindings no larger than the input. A row is one binding for each level, and rows multiply: so
// the second stage counts and measures them on the tree, and builds them only if they are within the limits.
//
// Unknown values are ordinary input. One that could decide a key is a doubt, which makes the whole result
// unknown; any other passes through untouched. A fault is reported only if it holds however the unknowns
// resolve, since functions also run in validate, where every variable is unknown.
package walk

import "github.com/stablekeys/terraform-provider-stablekeys/internal/fault"

// A Report gathers what stands between a call and its result.
type Report struct {
	Faults fault.List
	// Doubts are the unknown places that keep the keys unknown. One place may be there more than once.
	Doubts []*fault.Place
}

// Doubt records unknown places that keep the keys unknown.
func (r *Report) Doubt(places ...*fault.Place) { r.Doubts = append(r.Doubts, places...) }

// Clear reports whether there is neither a fault nor a doubt.
func (r *Report) Clear() bool { return !r.Faults.Any() && len(r.Doubts) == 0 }

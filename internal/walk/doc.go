// Package walk turns nested values into rows, and rows into a keyed result.
//
// An operation declares its levels in a Query, and the options of the call add to them. Running the query
// has two stages. The first binds each level to the elements of its collection, and takes each element
// through one pipeline:
//
//	nulls skipped, checked, filled, filtered, named, derived, filtered on what was derived
//
// Each step leaves what it makes of the element in the binding's status: see status.go.
//
// That gives a tree of bindings. A row is one binding for each level, and rows multiply: so the second stage
// counts and measures them on the tree, and builds them only if they are within the limits.
//
// Unknown values are ordinary input. One that could decide a key makes the whole result unknown; any other
// passes through untouched. A fault is reported only if it holds however the unknowns resolve, since
// functions also run in validate, where every variable is unknown. CONTRIBUTING.md has the glossary.
package walk

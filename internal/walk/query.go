package walk

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Query is the compiled settings of a call: its levels, and how a row becomes a key and an entry.
// It serves one call.
type Query struct {
	// Group makes rows with one key a tuple, where they would be a collision.
	Group bool
	// AllowCollisions says that only the unknowns which decide keys are wanted. A collision then loses nothing, and is no fault.
	AllowCollisions bool
	// GuardNames keeps a value from becoming a name unasked. A path asks with {user:.}, and any other walk with a list.
	GuardNames bool
	// Comparison is how all names are compared, and keys spelt.
	Comparison value.Comparison
	// Omissions, if it is set, gathers the elements that give no entry.
	Omissions *Omissions
	// CollisionRemedy, if the operation sets it, is the remedy for two rows with one default key.
	CollisionRemedy string
	// DefaultEntry, if the operation sets it, names the only attributes of an entry that value does not shape.
	DefaultEntry []string

	// top is above all the levels. Its one binding is the whole input.
	top *Level
	// levels has each level after the one that it is below.
	levels    []*Level
	pair      *pair
	fromPaths bool
	defaulted bool            // a default may supply elements, so that the input does not bound their number
	heads     map[string]part // all that a part can start at
	key       []keyPiece
	templated bool // the key has been chosen
	fields    []field
	shape     shape
	keysOnly  bool // the result is the list of the keys
	completed bool

	run
}

// A run is the state of a query while it runs.
type run struct {
	report *fault.Report
	// argument is the input's name, for a refusal.
	argument string
	// cutShort says that some elements were not read, since there were too many rows already.
	cutShort bool
	// These count the bindings that have been started, the values that have been filled in, and the matches that
	// joins with many have bound.
	started, filled, matches int
	// These sum the counts that have been read, in elements that are certain and in the others.
	counted, uncertainCounted float64
	// These measure the part of the result that has been read.
	leastBytes, treeKeyBytes float64
	// These let entries that are alike share a type, and likewise the nodes of a tree.
	entryTypes, nodeTypes value.TypeSharer
	// searched has the unknowns of each element that has been searched for them.
	searched map[*Binding]*fault.Place
}

// NewQuery makes a query with no levels yet.
func NewQuery() *Query {
	q := &Query{heads: map[string]part{}}
	q.top = newLevel(q, Spec{})
	return q
}

// Add puts a level below another, or at the top if that is nil. The level's name and its Adds give an entry
// attributes. If one of those is not new, it hides the other, and Add returns its name.
func (q *Query) Add(parent *Level, spec Spec) (level *Level, clash string) {
	parent = cmp.Or(parent, q.top)
	level = newLevel(q, spec)
	level.parent = parent
	level.index, q.levels = len(q.levels), append(q.levels, level)
	level.branch, parent.below = len(parent.below), append(parent.below, level)
	parent.order = append(parent.order, level)
	declare := func(head string, p part) {
		if _, taken := q.heads[head]; taken {
			clash = head
		}
		q.heads[head] = p
	}
	declare(spec.Name, part{level: level})
	declare(spec.Name+"_key", part{level: level, kind: namePart})
	for i, added := range spec.Adds {
		declare(added.Name, part{level: level, kind: addedPart, added: i})
	}
	return level, clash
}

// Run walks an input and collects the result, which is unknown unless the report stays Clear. enabled is
// true, or an unknown that may turn out false.
func (q *Query) Run(r *fault.Report, input, enabled value.Node) cty.Value {
	q.run = run{report: r, argument: input.Place.Argument(), searched: map[*Binding]*fault.Place{}}
	q.finalize()
	root := &Binding{node: input, level: q.top, from: noCollection(input.Place)}
	if !enabled.Value.IsKnown() {
		root.MakeUncertain(enabled.Place)
		r.KeysUnknown(enabled.Place)
	}
	var entries map[string]cty.Value
	hasRows := q.bindAll(root)
	// Keys must not be built from a value that is refused as a name: a collision would quote them.
	refused := q.refuseLoneValues() || r.Stopped()
	if hasRows && !refused {
		entries = q.collect(root)
	}
	switch {
	case !r.Clear():
		return cty.DynamicVal
	case q.keysOnly:
		return q.keyList(root, len(entries))
	default:
		// An object, not a map, so that entries may differ in type and nothing has to be unified.
		return cty.ObjectVal(entries)
	}
}

// bindAll binds every level, and reports whether there may be any rows.
func (q *Query) bindAll(root *Binding) bool {
	if q.pair != nil {
		return q.pair.bind(root)
	}
	q.top.finish(root)
	return root.kept()
}

// finalize settles what depends on all of the settings.
func (q *Query) finalize() {
	if q.completed {
		return
	}
	q.completed = true
	for _, l := range q.levels {
		l.finalize()
	}
	if !q.templated {
		q.defaultKey()
	}
	if q.shape == byDefault {
		q.defaultFields()
	}
}

func (q *Query) filtered() bool { return slices.ContainsFunc(q.levels, (*Level).filtered) }

// givesARowEach reports whether nothing but a fault can keep a level's element from having a row.
func (q *Query) givesARowEach(l *Level) bool {
	return !q.filtered() && !slices.ContainsFunc(q.levels, func(other *Level) bool { return !l.inside(other) && !other.isSingleJoin() })
}

package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Binding is one element that a level stands for. Only this package makes one, and it keeps only those
// that have been through the whole pipeline, or that stand for rows whose keys are unknown.
type Binding struct {
	status

	// node is the element, with its defaults filled in.
	node value.Node
	// original is the element as the input has it, if filling has changed it.
	original *value.Node
	level    *Level
	parent   *Binding
	from     *collection
	// position is its index in its collection, and serial its number among all the elements that have been read.
	position, serial int

	// name is a string, which may be null or unknown. It is cty.NilVal until the element is named.
	name      cty.Value
	namePlace *fault.Place
	added     []value.Node
	// below has the bindings of each level below, by Level.branch.
	below    [][]*Binding
	asParent *parentState

	// keyTexts and values are what it gives to each of its rows, and bytes their size. They are read once, however
	// many the rows are.
	keyTexts []string
	values   []cty.Value
	bytes    int
}

// A row is one binding for each level of a query.
type row []*Binding

// newBinding starts the binding of an element.
func (l *Level) newBinding(parent *Binding, from *collection, element value.Node) *Binding {
	l.query.started++
	return &Binding{
		status:    status{unknownAt: parent.unknownAt},
		node:      element,
		level:     l,
		parent:    parent,
		from:      from,
		serial:    l.query.started,
		namePlace: element.Place,
	}
}

// Node gives the element, with its defaults filled in.
func (b *Binding) Node() value.Node { return b.node }

// Original gives the element as the input has it.
func (b *Binding) Original() value.Node {
	if b.original != nil {
		return *b.original
	}
	return b.node
}

// Name gives the element's name, which may be null or unknown.
func (b *Binding) Name() value.Node { return value.At(b.name, b.namePlace) }

// inList reports whether the element is in a list or a set, or stands alone.
func (b *Binding) inList() bool { return !value.IsMapping(b.from.Value.Type()) }

// namedByKey reports whether the element has its name from its key in a map.
func (b *Binding) namedByKey() bool { return !b.inList() && b.level.spec.NamedBy == nil }

// synthetic reports whether the input does not hold the element: see noCollection.
func (b *Binding) synthetic() bool { return b.from.Value.IsNull() }

// Comparison gives the way in which the call compares names.
func (b *Binding) Comparison() value.Comparison { return b.level.query.Comparison }

func (b *Binding) report() *fault.Report { return b.level.query.report }

// Refuse is Report.Refuse, for a hook that finds the call past a limit.
func (b *Binding) Refuse(f *fault.Fault) bool { return b.report().Refuse(f) }

// Stopped reports whether the call has failed so that reading on is of no use.
func (b *Binding) Stopped() bool { return b.report().Stopped() }

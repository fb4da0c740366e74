// Package ops holds the operations. Each declares its parameters, options and descriptions once, and its
// function, its data source and their reference pages all follow from that.
package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// walks lists the operations that have levels. They share their options, and explain can be asked about them.
var walks = []*Operation{flattenMap, groupMap, orderedKeys, product, mesh, reachable, flattenTree, roleLookup, subnetPairs}

// Catalogue lists every operation that the provider serves.
func Catalogue() []*Operation {
	return append(slices.Clone(walks), safeMerge, deepMerge, safeNames, movedBlocks, unknownPaths, explain)
}

// IsWalk reports whether the operation has levels, and takes the options that the walks share.
func (op *Operation) IsWalk() bool { return slices.Contains(walks, op) }

// An Operation is a pure function of its arguments.
type Operation struct {
	Name string
	// Summary is one line, and Description the Markdown that follows it.
	Summary, Description string
	// Params are required, and a function takes them in this order. Options may be left out.
	Params, Options []Param
	// Rest, in place of Options, makes the function take any number of further arguments, which the job gets as a
	// tuple. If it has the name of one of Params, the function takes them in place of that one.
	Rest *Param
	// Returns is the result's type. It is dynamic for a keyed result.
	Returns cty.Type
	// Refused, if it is set, gives the result of a call whose arguments cannot even be read, in place of an error.
	Refused func(*fault.List) cty.Value

	// compile reads and checks the settings, some of which may be unknown. What it returns does the work
	// on the data, and is called only if the settings have no fault and are all known.
	compile func(*settings) job
	// dataSource says that it is served as one: see AsDataSource.
	dataSource bool
}

// A Param is a parameter or an option.
type Param struct {
	Name        string
	Type        cty.Type
	Description string
}

// Args holds the value of each parameter and option by its name. A null option is one left out.
type Args map[string]cty.Value

// A job returns the result. It may return anything where it has reported a fault, or an unknown
// that decides the keys.
type job func(*fault.Report) cty.Value

// Keyed reports whether the result is made for for_each. Such an operation is also a data source.
func (op *Operation) Keyed() bool { return op.Returns == cty.DynamicPseudoType }

// Validate checks the settings that are known, and does not look into the data.
func (op *Operation) Validate(args Args) *fault.List {
	s, _ := op.prepare(args, nil)
	return &s.Faults
}

// Run gives the result, and a report of the faults that stand in its way.
func (op *Operation) Run(args Args) (cty.Value, *fault.Report) { return op.run(args, nil) }

// run is Run, which also gathers what a walk leaves out if omissions is not nil.
func (op *Operation) run(args Args, omissions *walk.Omissions) (cty.Value, *fault.Report) {
	switch s, work := op.prepare(args, omissions); {
	case s.Faults.Any():
		return op.unknownResult(), &s.Report
	case s.disabled:
		omissions.Disable(s.data(op.Params[0].Name))
		return op.empty(), &fault.Report{}
	case !s.Clear():
		return op.unknownResult(), &s.Report
	default:
		if result := work(&s.Report); s.Clear() {
			return result, &s.Report
		}
		return op.unknownResult(), &s.Report
	}
}

func (op *Operation) prepare(args Args, omissions *walk.Omissions) (*settings, job) {
	s := newSettings(op, args)
	s.omissions = omissions
	work := op.compile(s)
	s.checkSensitive()
	return s, work
}

func (op *Operation) unknownResult() cty.Value { return cty.UnknownVal(op.Returns).RefineNotNull() }

func (op *Operation) empty() cty.Value {
	if op.Keyed() {
		return cty.EmptyObjectVal
	}
	return cty.ListValEmpty(op.Returns.ElementType())
}

// Package ops holds the operations. Each declares its parameters, options and descriptions once, and its
// function, its data source and their reference pages all follow from that.
package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Catalogue lists every operation that the provider serves.
func Catalogue() []*Operation {
	return []*Operation{
		flattenMap, groupMap, product, mesh, flattenTree, roleLookup, subnetPairs,
		safeMerge, deepMerge, safeNames, movedBlocks, unknownPaths,
	}
}

// An Operation is a pure function of its arguments.
type Operation struct {
	Name string
	// Summary is one line, and Description the Markdown that follows it.
	Summary, Description string
	// Params are required, and a function takes them in this order. Options may be left out.
	Params, Options []Param
	// Returns is the result's type. It is dynamic for a keyed result.
	Returns cty.Type

	// compile reads and checks the settings, some of which may be unknown. What it returns does the work
	// on the data, and is called only if the settings have no fault and are all known.
	compile func(*settings) job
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
	s := newSettings(op, args)
	op.compile(s)
	return &s.Faults
}

// Run gives the result, and a report of the faults that stand in its way.
func (op *Operation) Run(args Args) (cty.Value, *fault.Report) {
	s := newSettings(op, args)
	switch work := op.compile(s); {
	case s.Faults.Any():
	case s.disabled && op.Keyed():
		return cty.EmptyObjectVal, &s.Report
	case s.disabled:
		return cty.ListValEmpty(op.Returns.ElementType()), &s.Report
	case s.Clear():
		if result := work(&s.Report); s.Clear() {
			return result, &s.Report
		}
	}
	return cty.UnknownVal(op.Returns).RefineNotNull(), &s.Report
}

// Call is Run for a function's arguments: one for each parameter, and then perhaps an object of options.
func (op *Operation) Call(values []cty.Value) (cty.Value, *fault.List) {
	args, faults := Args{}, &fault.List{}
	for i, param := range op.Params {
		args[param.Name] = values[i]
	}
	switch options := values[len(op.Params):]; {
	case len(options) > 1:
		faults.Add(fault.In(OptionsName, "the call has %d arguments of options. Put them all in one object, or merge() them.", len(options)))
	case len(options) == 1:
		op.unpack(options[0], args, faults)
	}
	if !faults.Any() {
		result, report := op.Run(args)
		return result, &report.Faults
	}
	faults.AddAll(op.Validate(args))
	return cty.UnknownVal(op.Returns), faults
}

// OptionsName is the name of a function's last argument.
const OptionsName = "options"

func (op *Operation) unpack(options cty.Value, args Args, faults *fault.List) {
	place := fault.Root(OptionsName)
	var names []string
	for _, option := range op.Options {
		names = append(names, option.Name)
	}
	switch {
	case !options.IsKnown():
		for _, name := range names {
			args[name] = cty.DynamicVal
		}
	case options.IsNull() || !value.IsMapping(options.Type()):
		faults.Add(fault.At(place, "is %s. Write an object, such as { %s = ... }.", value.Describe(options), names[0]))
	default:
		for name, option := range value.At(options, place).Entries() {
			if slices.Contains(names, name) {
				args[name] = option.Value
			} else {
				faults.Add(fault.In(OptionsName, "%s has no option %q. %s", op.Name, name, fault.Choices{Given: name, Valid: slices.Values(names)}))
			}
		}
	}
}

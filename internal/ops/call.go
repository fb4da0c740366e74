package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// OptionsName is the name of a function's last argument.
const OptionsName = "options"

// Call is Run for a function's arguments: see Signature.
func (op *Operation) Call(values []cty.Value) (cty.Value, *fault.List) {
	result, report := op.call(values, nil)
	return result, &report.Faults
}

// Signature gives the parameters of the operation's function. rest, if it is not nil, takes any number of further
// arguments. The protocol has no optional parameter, so the options are such a one too.
func (op *Operation) Signature() (fixed []Param, rest *Param) {
	if len(op.Options) > 0 {
		return op.Params, &Param{Name: OptionsName, Type: cty.DynamicPseudoType}
	}
	isRest := func(p Param) bool { return op.Rest != nil && p.Name == op.Rest.Name }
	return slices.DeleteFunc(slices.Clone(op.Params), isRest), op.Rest
}

// call names a function's arguments and its options, as a data source has them, and runs the operation.
func (op *Operation) call(values []cty.Value, omissions *walk.Omissions) (cty.Value, *fault.Report) {
	fixed, _ := op.Signature()
	report := &fault.Report{}
	if len(values) < len(fixed) {
		names := fault.Series(fixed, func(p Param) string { return p.Name })
		report.Faults.Add(fault.In(fixed[len(values)].Name, "the call of %s has no %s. It takes %s.", op.Name, fixed[len(values)].Name, names))
		return cty.UnknownVal(op.Returns), report
	}
	args := Args{}
	for i, param := range fixed {
		args[param.Name] = values[i]
	}
	switch rest := values[len(fixed):]; {
	case len(fixed) < len(op.Params) && len(rest) == 1:
		args[op.Rest.Name] = rest[0] // As the data source takes it, so that the places in errors are the same.
	case op.Rest != nil:
		args[op.Rest.Name] = cty.TupleVal(rest)
	case len(rest) > 1:
		report.Faults.Add(fault.In(OptionsName, "the call has %d arguments of options. Put them all in one object, or merge() them.", len(rest)))
	case len(rest) == 1:
		op.unpack(rest[0], args, &report.Faults)
	}
	if !report.Faults.Any() {
		return op.run(args, omissions)
	}
	report.Faults.AddAll(op.Validate(args))
	return cty.UnknownVal(op.Returns), report
}

// unpack puts each option of a function's last argument among the others.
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

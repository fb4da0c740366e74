package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var omissionType = cty.Object(map[string]cty.Type{"place": cty.String, "by": cty.String, "reason": cty.String})

var explanationType = cty.Object(map[string]cty.Type{
	"faults":   cty.List(cty.String),
	"left_out": cty.List(omissionType),
	"unknown":  cty.List(cty.String),
})

var explain = &Operation{
	Name:    "explain",
	Summary: "Why a call fails, leaves an element out or has unknown keys, as values and not as an error.",
	Description: "It takes the name of a walk and the arguments of a call to it, and gives an object of three lists:\n\n" +
		"- `faults` has the text of each error of the call. It is empty if the call succeeds, so it suits a variable's `validation`.\n" +
		"- `left_out` has the first 1,000 elements that gave no entry, in the order of the input. Each has its `place`, a `reason` in words, and `by`, " +
		"which is `\"where\"`, `\"unless\"`, `\"enabled\"`, `\"join\"` or `\"path\"`. What lies inside a listed element is not listed, and neither is a repeated name.\n" +
		"- `unknown` has the places that keep the keys unknown.\n\n" +
		"It lists what is certain now, so its answer in a plan can differ from its answer at apply. Use it in checks, validations and the console, and never in a `for_each`.",
	Params:  []Param{{"operation", cty.String, "The name of a walk, such as `\"flatten_map\"`."}},
	Rest:    &Param{"arguments", cty.DynamicPseudoType, "The arguments of the call, as that function takes them."},
	Returns: explanationType,
	compile: compileExplain,
	Refused: func(faults *fault.List) cty.Value {
		return explanation(&fault.Report{Faults: *faults}, &walk.Omissions{})
	},
}

func compileExplain(s *settings) job {
	name, known := s.text("operation")
	i := slices.IndexFunc(walks, func(op *Operation) bool { return op.Name == name.Text })
	if known && i < 0 {
		var names []string
		for _, op := range walks {
			names = append(names, op.Name)
		}
		s.Faults.Add(name.Fault("is no walk. %s", fault.Choices{Given: name.Text, Valid: slices.Values(names)}))
	}
	return func(*fault.Report) cty.Value {
		omissions := &walk.Omissions{}
		_, report := walks[i].call(s.args["arguments"].AsValueSlice(), omissions)
		return explanation(report, omissions)
	}
}

func explanation(r *fault.Report, omissions *walk.Omissions) cty.Value {
	unknown := takeUnknownPaths(r)
	var faults, leftOut []cty.Value
	for _, f := range r.Faults.All() {
		faults = append(faults, cty.StringVal(f.String()))
	}
	for _, o := range omissions.First(limit.MaxOmissions) {
		leftOut = append(leftOut, cty.ObjectVal(map[string]cty.Value{
			"place":  cty.StringVal(o.Place.String()),
			"by":     cty.StringVal(o.By),
			"reason": cty.StringVal(o.Reason),
		}))
	}
	return cty.ObjectVal(map[string]cty.Value{
		"faults":   value.List(cty.String, faults),
		"left_out": value.List(omissionType, leftOut),
		"unknown":  unknown,
	})
}

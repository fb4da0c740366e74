package ops

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// Sensitive is the option that a data source has besides its operation's. The engine marks a function's result if
// an argument holds a secret, and does no such thing for a data source. So the user has to say.
var Sensitive = Param{"sensitive", cty.Bool,
	"Whether the arguments may hold a secret. With `true`, the entries are in `sensitive_result`, and `result` has only their keys. " +
		"It is required unless the entries hold nothing but names."}

// AsDataSource gives the operation as a data source has it.
func (op *Operation) AsDataSource() *Operation {
	dataSource := *op
	dataSource.Options = append(slices.Clip(op.Options), Sensitive)
	dataSource.dataSource = true
	return &dataSource
}

// saidNotSensitive reports whether the call has sensitive = false.
func (s *settings) saidNotSensitive() bool {
	return s.given(Sensitive.Name) && s.args[Sensitive.Name].RawEquals(cty.False)
}

// checkSensitive refuses a data source that would pass on values without being told whether they are secret.
// While a setting is unknown it waits: the engine reads a data source only once they are all known.
func (s *settings) checkSensitive() {
	if !s.dataSource || s.given(Sensitive.Name) {
		return
	}
	allKnown := s.Clear() && !s.isUnknown("enabled")
	if s.namesOnly || !allKnown {
		return
	}
	s.Faults.Add(fault.In(Sensitive.Name, "this data source needs sensitive = true or sensitive = false. "+
		"Its result holds values of its arguments, and it cannot see which of them are secret, so the plan would print them.\n"+
		"  Write sensitive = false if no argument can hold a secret.\n"+
		"  Write sensitive = true if one can. Then result has only the keys, and the entries are in sensitive_result.\n"+
		"A walk whose option value lists only names and indexes needs neither."))
}

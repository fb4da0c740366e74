package ops

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// keyedResult makes the result of an operation that gathers its entries itself, if they are within the limits.
func keyedResult(r *fault.Report, argument string, entries map[string]cty.Value) cty.Value {
	if !r.Clear() || r.Refuse(limit.Entries(argument, float64(len(entries)))) {
		return cty.DynamicVal
	}
	bytes := 0
	for key, entry := range entries {
		bytes += limit.AttrSize(key) + limit.Size(entry)
	}
	r.Refuse(limit.ResultSize(argument, float64(bytes)))
	return cty.ObjectVal(entries)
}

// pastEntryLimit refuses entries that have already passed the limit, while there are more to come.
func pastEntryLimit(r *fault.Report, argument string, entries map[string]cty.Value) bool {
	if r.Faults.Full() {
		return true
	}
	return len(entries) > limit.MaxEntries && r.Refuse(limit.MoreEntries(argument))
}

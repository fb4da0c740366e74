package properties

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

var (
	placeStep = regexp.MustCompile(`\.([A-Za-z_][\w-]*)|\[("(?:[^"\\]|\\.)*")\]|\[(\d+)\]`)
	place     = regexp.MustCompile(`\b(input|dimensions|nodes|requests|roles|networks|maps|names|defaults|join)((?:` + placeStep.String() + `)+)`)
)

func TestErrorsNamePlacesThatExist(t *testing.T) {
	forOperations(t, hasScenario, func(tr trial) bool {
		data, _ := tr.masked(func(*cell) bool { return true }, 40)
		_, faults := tr.call(data)
		places := place.FindAllStringSubmatch(faults.String(), -1)
		arguments := tr.byName(tr.args(data))
		for _, found := range places {
			if v, ok := arguments[found[1]]; !ok || !exists(v, placeStep.FindAllStringSubmatch(found[2], -1)) {
				tr.Fatalf("there is no %s", found[0])
			}
		}
		return len(places) > 0
	})
}

// byName gives a function's arguments and options by their names.
func (tr trial) byName(args []cty.Value) ops.Args {
	if tr.op.Name == "safe_merge" && len(args) > 1 {
		args = []cty.Value{cty.TupleVal(args)}
	}
	named := ops.Args{}
	for i, v := range args {
		if i < len(tr.op.Params) {
			named[tr.op.Params[i].Name] = v
		} else {
			maps.Copy(named, v.AsValueMap())
		}
	}
	return named
}

func exists(v cty.Value, steps [][]string) bool {
	if len(steps) == 0 {
		return true
	}
	if !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return false
	}
	if index, err := strconv.Atoi(steps[0][3]); err == nil {
		return !mapLike(v) && index < v.LengthInt() && exists(v.AsValueSlice()[index], steps[1:])
	}
	name := steps[0][1]
	if name == "" {
		name, _ = strconv.Unquote(steps[0][2])
	}
	if v.Type().IsSetType() {
		return len(steps) == 1 && slices.ContainsFunc(v.AsValueSlice(), cty.StringVal(name).RawEquals)
	}
	if !mapLike(v) {
		return false
	}
	inner, has := v.AsValueMap()[name]
	return has && exists(inner, steps[1:])
}

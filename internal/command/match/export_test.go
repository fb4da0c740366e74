package match

import (
	"slices"
)

// EachSwitchedOff takes out each rule, veto and tie-break in turn, and gives its name while it is out.
func EachSwitchedOff(yield func(name string) bool) {
	_ = eachOut(&rules, func(r rule) bool { return yield("the rule " + r.name) }) &&
		eachOut(&vetoes, func(v veto) bool { return yield("the veto " + v.name) }) &&
		eachOut(&tieBreaks, func(t tieBreak) bool { return yield("the tie-break " + t.name) })
}

func eachOut[Row any](table *[]Row, yield func(Row) bool) bool {
	whole := *table
	defer func() { *table = whole }()
	for i, row := range whole {
		if *table = slices.Delete(slices.Clone(whole), i, i+1); !yield(row) {
			return false
		}
	}
	return true
}

package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
)

// mostExamined bounds the work for one object where thousands are deleted and thousands created.
const mostExamined = 8

// A shortlist is some created objects, and whether there are more like them.
type shortlist struct {
	objects []*facts.Object
	more    bool
}

func firstOf(objects []*facts.Object) shortlist {
	return shortlist{slices.Clone(objects[:min(len(objects), mostExamined)]), len(objects) > mostExamined}
}

func (l *shortlist) add(other shortlist) {
	for _, o := range other.objects {
		if !slices.Contains(l.objects, o) {
			l.objects = append(l.objects, o)
		}
	}
	l.more = l.more || other.more
}

func (l shortlist) filter(wanted func(*facts.Object) bool) shortlist {
	l.objects = slices.DeleteFunc(l.objects, func(o *facts.Object) bool { return !wanted(o) })
	return l
}

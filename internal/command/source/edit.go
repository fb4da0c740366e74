package source

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// edits are changes to one text, each at offsets in the text as it was.
type edits []edit

type edit struct {
	start, end int
	text       string
}

func (e *edits) replace(r hcl.Range, text string) {
	*e = append(*e, edit{r.Start.Byte, r.End.Byte, text})
}

// wrap must be called for an outer expression before an inner one.
func (e *edits) wrap(r hcl.Range, before, after string) {
	*e = append(*e, edit{r.Start.Byte, r.Start.Byte, before})
	*e = slices.Insert(*e, 0, edit{r.End.Byte, r.End.Byte, after})
}

// apply gives the text with the edits made. One that starts inside an earlier one is passed over.
func (e *edits) apply(text []byte) string {
	slices.SortStableFunc(*e, func(a, b edit) int { return a.start - b.start })
	var edited strings.Builder
	done := 0
	for _, each := range *e {
		if each.start >= done {
			edited.Write(text[done:each.start])
			edited.WriteString(each.text)
			done = each.end
		}
	}
	edited.Write(text[done:])
	return edited.String()
}

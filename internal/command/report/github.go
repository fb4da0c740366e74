package report

import (
	"fmt"
	"strings"
)

// These are the escapes of a workflow command. A command is one line, so a key can start no other.
var (
	inMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	inProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// longCure is the length past which a cure is given once. One that names all who share it would otherwise make the
// output grow with the square of their number.
const longCure = 1000

// annotations gives the commands that make GitHub Actions show each finding, beside its block where that is known.
func (j Judged) annotations() string {
	var text strings.Builder
	annotate := func(level, heading string, place Place, message string) {
		if j.Name != "" {
			heading += " (" + j.Name + ")"
		}
		where := ""
		if place.File != "" {
			where = fmt.Sprintf("file=%s,line=%d,", inProperty.Replace(place.File), place.Line)
		}
		fmt.Fprintf(&text, "::%s %stitle=%s::%s\n", level, where, inProperty.Replace(heading), inMessage.Replace(message))
	}
	if j.Failure != "" {
		annotate("error", "Unreadable plan", Place{}, j.Failure)
	}
	if j.Incomplete {
		annotate("warning", "Incomplete plan", Place{}, incompleteNote)
	}
	for _, group := range byCure(j.Findings) {
		cure := "\n" + group[0].Cure
		for _, f := range group {
			annotate("error", strings.TrimSuffix(title(f.Kind), ":"), j.Places[f.Address], f.Address+" "+f.Problem+cure)
			if len(cure) > longCure {
				cure = "\nThe cure is that for " + group[0].Address + "."
			}
		}
	}
	return text.String()
}

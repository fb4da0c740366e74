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

// annotations gives the commands that make GitHub Actions show each finding, beside its block where that is known.
func (c Check) annotations() string {
	var p page
	for _, j := range c {
		annotate := func(level, heading string, place Place, message string) {
			if j.Name != "" {
				heading += " (" + j.Name + ")"
			}
			where := ""
			if place.File != "" {
				where = fmt.Sprintf("file=%s,line=%d,", inProperty.Replace(place.File), place.Line)
			}
			p.line("::%s %stitle=%s::%s", level, where, inProperty.Replace(heading), inMessage.Replace(message))
		}
		if j.Failure != "" {
			annotate("error", "Unreadable plan", Place{}, j.Failure)
		}
		if j.Incomplete {
			annotate("warning", "Incomplete plan", Place{}, incompleteNote)
		}
		for _, f := range j.Findings {
			annotate("error", strings.TrimSuffix(title(f.Kind), ":"), j.Places[f.Address], f.Address+" "+f.Problem+"\n"+f.Cure)
		}
	}
	p.line("%s", c.summary())
	return p.String()
}

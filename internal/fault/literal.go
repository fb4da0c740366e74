package fault

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// escapeAndMarks matches each escape in an HCL string, with the combining marks that follow it.
var escapeAndMarks = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)\pM*`)

// Literal spells a name as an HCL string, for text that users are to paste into a configuration.
//
// A mark after an escape is escaped too. The engine normalises all text, which would join the accent of
// "\n" + U+0301 to the escape's letter.
func Literal(name string) string {
	return escapeAndMarks.ReplaceAllStringFunc(string(hclwrite.TokensForValue(cty.StringVal(name)).Bytes()), func(escape string) string {
		i := strings.IndexFunc(escape, func(r rune) bool { return r > '~' })
		if i < 0 {
			return escape
		}
		return escape[:i] + strings.Trim(strconv.QuoteToASCII(escape[i:]), `"`)
	})
}

package value

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A Comparison is the way in which one call compares names. The zero value compares them exactly.
type Comparison struct{ IgnoreCase bool }

// Canonical gives the spelling that two names share exactly if they count as equal: "web" for "Web" under ignore_case.
// It is also how a key is spelt.
//
// Texts that are each in Unicode's normal form may not be once they are joined or lower-cased, and the engine
// would take two spellings of a key as one. So the result is normalised too.
func (c Comparison) Canonical(name string) string {
	name = cty.NormalizeString(name)
	if c.IgnoreCase {
		return cty.NormalizeString(strings.ToLower(name))
	}
	return name
}

package value

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A Comparison is the way in which one call compares names. The zero value compares them exactly.
type Comparison struct{ IgnoreCase bool }

// Form gives what two names share exactly if they count as equal. It is also how a key is spelt.
//
// Texts that are each in Unicode's normal form may not be once they are joined or lower-cased, and the engine
// would take two spellings of a key as one. So the form is normalised too.
func (c Comparison) Form(name string) string {
	name = cty.NormalizeString(name)
	if c.IgnoreCase {
		return cty.NormalizeString(strings.ToLower(name))
	}
	return name
}

// A Cell is a name that a condition or a join compares.
type Cell struct {
	Text string
	// Number says that it was given as a number, and not as text.
	Number bool
}

// CellOf reads a known string, number or bool.
func CellOf(v cty.Value) Cell {
	name, _ := AsName(v)
	return Cell{Text: name.AsString(), Number: v.Type() == cty.Number}
}

// Loose gives a text that the cell shares with all its near misses, and with few other cells.
func (c Cell) Loose() string {
	loose := spelling.Loose(c.Text)
	if number, err := strconv.ParseFloat(loose, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return loose
}

// Near reports whether two cells would be equal without their outer spaces and letter case, or as numbers where
// one of them is a number. Two texts, such as the versions "1.1" and "1.10", are never read as numbers.
func (c Cell) Near(other Cell) bool {
	a, b := spelling.Loose(c.Text), spelling.Loose(other.Text)
	if a == b || !c.Number && !other.Number {
		return a == b
	}
	x, errX := cty.ParseNumberVal(a)
	y, errY := cty.ParseNumberVal(b)
	return errX == nil && errY == nil && x.AsBigFloat().Cmp(y.AsBigFloat()) == 0
}

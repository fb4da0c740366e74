package value

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// A Scalar is a string, number or bool that a condition, a join or a merge compares.
type Scalar struct {
	Text string
	// Number and Bool say that it was given as one, and not as text.
	Number, Bool bool
}

// ScalarOf reads a known string, number or bool.
func ScalarOf(v cty.Value) Scalar {
	name, _ := AsName(v)
	return Scalar{Text: name.AsString(), Number: v.Type() == cty.Number, Bool: v.Type() == cty.Bool}
}

// Loose gives a text that the scalar shares with all its near misses, and with few others: "12" for "012" and " 12".
func (c Scalar) Loose() string {
	text := c.plain()
	if number, err := strconv.ParseFloat(inDecimal(text), 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	if truth, isAnswer := spelling.Answer(text); isAnswer {
		return strconv.FormatBool(truth)
	}
	return text
}

// Near reports whether two scalars would be equal without their outer spaces and letter case, or if one is what YAML
// makes of the other without quotes: the number 12 of 012, false of off, or a timestamp of a date.
// Two texts, such as the versions "1.1" and "1.10", are never read as numbers or bools.
func (c Scalar) Near(other Scalar) bool {
	switch a, b := c.plain(), other.plain(); {
	case a == b:
		return true
	case c.Number || other.Number:
		x, errX := cty.ParseNumberVal(inDecimal(a))
		y, errY := cty.ParseNumberVal(inDecimal(b))
		bothNumbers := errX == nil && errY == nil
		return bothNumbers && x.AsBigFloat().Cmp(y.AsBigFloat()) == 0
	case c.Bool || other.Bool:
		return c.Loose() == other.Loose()
	default:
		return false
	}
}

// plain gives the text without outer spaces, letter case, and the time that YAML adds to a date.
func (c Scalar) plain() string { return strings.TrimSuffix(spelling.Loose(c.Text), "t00:00:00z") }

// inDecimal respells YAML's hexadecimal and octal numbers, 0x1f and 0o17. Any other text stays as it is.
func inDecimal(text string) string {
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		if number, err := strconv.ParseUint(text, 0, 64); err == nil {
			return strconv.FormatUint(number, 10)
		}
	}
	return text
}

// A NearMiss is two scalars that are Near and not equal. It prints as the end of a sentence about A, in which "it" is
// B, and then the remedy. It quotes neither.
type NearMiss struct {
	A, B Scalar
	// MayIgnoreCase says that the call has the option ignore_case to offer.
	MayIgnoreCase bool
}

func (m NearMiss) String() string {
	const quoteIt = "Write the two alike. If one comes from YAML, put it in quotes there."
	a, b := m.A.Text, m.B.Text
	switch {
	case spelling.Trim(a) == spelling.Trim(b):
		return "differs from it only in outer spaces. Take them out, as trimspace() does."
	case strings.EqualFold(a, b) && m.MayIgnoreCase:
		return "differs from it only in letter case. Correct that, or set ignore_case = true."
	case strings.EqualFold(a, b):
		return "differs from it only in letter case. Correct that."
	case spelling.Loose(a) == spelling.Loose(b):
		return "differs from it only in outer spaces and letter case. Correct those."
	case m.A.Number || m.B.Number:
		return "is the same number, written in another way. " + quoteIt
	case m.A.Bool || m.B.Bool:
		return "is the same bool, written in another way. " + quoteIt
	default:
		return "is the same date, written in another way. " + quoteIt
	}
}

// Package fault holds what the provider tells users about their mistakes: the place, what is wrong,
// and the remedy.
//
// A message may quote names, keys, CIDRs, sizes, allocated numbers and the call's own settings. It
// quotes no other value: the engine redacts nothing in an error, and any other value may be a secret.
package fault

import (
	"fmt"
	"slices"
	"strings"
)

// A Fault is one mistake in one argument. Its text is whole sentences.
type Fault struct {
	// Argument is the parameter, option or attribute to blame.
	Argument string
	// word makes the text, once, when it is first wanted: a large input may hold a fault in every
	// element, and wording one can mean searching every name for a near miss.
	word func() string
	text string
}

// In makes a fault in an argument.
func In(argument, format string, args ...any) *Fault {
	if false {
		_ = fmt.Sprintf(format, args...) // Lets go vet check the callers' formats.
	}
	return &Fault{Argument: argument, word: func() string { return fmt.Sprintf(format, args...) }}
}

// At makes a fault whose first sentence has the place as its subject.
func At(place *Place, format string, args ...any) *Fault {
	return In(place.Argument(), "%s %s", place, In("", format, args...))
}

// And adds sentences to a fault.
func (f *Fault) And(format string, args ...any) *Fault {
	return In(f.Argument, "%s %s", f, In("", format, args...))
}

func (f *Fault) String() string {
	if f.word != nil {
		f.text, f.word = f.word(), nil
	}
	return f.text
}

// Most is the number of faults that one call reports.
const Most = 10

// A List gathers the first Most different faults of a call. The zero value is empty and ready.
type List struct {
	faults []*Fault
	texts  []string
	more   bool
}

// Add records a fault, unless it is nil or says what another has said. It reports whether there was one.
func (l *List) Add(f *Fault) bool {
	if f == nil || l.more {
		return f != nil
	}
	switch text := f.String(); {
	case slices.Contains(l.texts, text):
	case len(l.faults) == Most:
		l.more = true
	default:
		l.faults, l.texts = append(l.faults, f), append(l.texts, text)
	}
	return true
}

// AddAll records the faults of another list.
func (l *List) AddAll(other *List) {
	for _, f := range other.faults {
		l.Add(f)
	}
	l.more = l.more || other.more
}

// Any reports whether there is a fault.
func (l *List) Any() bool { return len(l.faults) > 0 }

// Full reports whether faults have been left out, so that looking for more is of no use.
func (l *List) Full() bool { return l.more }

// All returns the faults in the order in which they were found.
func (l *List) All() []*Fault { return l.faults }

// String gives all the faults as one message.
func (l *List) String() string {
	if len(l.texts) <= 1 {
		return strings.Join(l.texts, "")
	}
	heading := "%d faults."
	if l.more {
		heading = "the first %d faults."
	}
	var text strings.Builder
	fmt.Fprintf(&text, heading, len(l.texts))
	for i, one := range l.texts {
		fmt.Fprintf(&text, "\n\n%d. %s", i+1, one)
	}
	return text.String()
}

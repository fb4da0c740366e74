package judge

import (
	"regexp"
	"slices"
	"strconv"
)

var number = regexp.MustCompile(`\d+`)

// maskIndex takes the index out of a text that has it in every instance, as "ann-1" and "bob-2" do for [0] and [1].
func (l *list) maskIndex(place string) {
	// A text that passes as it is only happens to have such a number, as "10.0.1.0/24" does.
	lost := map[string]bool{}
	for _, e := range l.elements {
		lost[e.prior[place]] = lost[e.prior[place]] || e.prior[place] != e.planned[place]
	}
	if slices.ContainsFunc(l.elements, func(e *element) bool { return e.planned[place] != "" && lost[e.planned[place]] }) {
		return
	}
	for nth := range positionOf(l.elements[0].Object).Indexes {
		for _, start := range []int{0, 1} {
			if l.mask(place, nth, start) {
				break
			}
		}
	}
}

// mask takes out the last number that is an instance's nth index counted from a start, if every text has one.
func (l *list) mask(place string, nth, start int) bool {
	var changes []func()
	for _, e := range l.elements {
		indexes := positionOf(e.Object).Indexes
		for _, texts := range []map[string]string{e.prior, e.planned} {
			text := texts[place]
			if text == "" || text == unknownText {
				continue
			}
			if nth >= len(indexes) {
				return false
			}
			masked, ok := withoutNumber(text, indexes[nth]+start)
			if !ok {
				return false
			}
			changes = append(changes, func() { texts[place] = masked })
		}
	}
	for _, change := range changes {
		change()
	}
	return true
}

func withoutNumber(text string, wanted int) (string, bool) {
	for _, at := range slices.Backward(number.FindAllStringIndex(text, -1)) {
		if n, err := strconv.Atoi(text[at[0]:at[1]]); err == nil && n == wanted {
			return text[:at[0]] + "#" + text[at[1]:], true
		}
	}
	return "", false
}

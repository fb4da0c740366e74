package properties

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A model works out what a call should give, in the plainest way.
type model struct {
	data       []*cell
	ignoreCase bool
	// matching says that deep_merge has match = "name", and anyNamed that some object in a list has that attribute.
	matching, anyNamed bool

	entries map[string][]cty.Value
	// order has the key of each entry, in input order.
	order            []string
	failed, collided bool
	// mayFail says that the manual leaves open whether the call is refused. If it is not, the entries hold.
	mayFail bool

	// met has the elements that the model came to, inResult those that are in an entry, and leftBy the options
	// that leave one out. All go by the element as it was given.
	met      []*cell
	inResult map[*cell]bool
	leftBy   map[*cell][]string
	// parents has the node that each node of a flat tree names.
	parents map[*cell]*cell
	// lone and mapped say where a level met a lone value, and a map that is not empty.
	lone, mapped map[string]bool
	// conditionFailed says that a condition could not be tried on some element, whether or not that counted.
	// ranOut says that some row ended early.
	conditionFailed, ranOut bool
}

func newModel(ignoreCase bool) *model {
	return &model{
		ignoreCase: ignoreCase,
		entries:    map[string][]cty.Value{},
		inResult:   map[*cell]bool{},
		leftBy:     map[*cell][]string{},
		parents:    map[*cell]*cell{},
		lone:       map[string]bool{},
		mapped:     map[string]bool{},
	}
}

// fold gives the form in which a text is compared, and goes into a key.
func (m *model) fold(text string) string {
	text = cty.NormalizeString(text)
	if m.ignoreCase {
		return cty.NormalizeString(strings.ToLower(text))
	}
	return text
}

func (m *model) same(a, b string) bool { return m.fold(a) == m.fold(b) }

func (m *model) add(key string, entry cty.Value) {
	key = m.fold(key)
	m.entries[key] = append(m.entries[key], entry)
	m.order = append(m.order, key)
}

package spelling

import "strings"

// pluralEndings has the English plurals that are more than a final s.
var pluralEndings = []struct{ plural, singular string }{
	{"ies", "y"},
	{"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"},
	{"children", "child"}, {"people", "person"}, {"indices", "index"},
}

// singular gives what a name would be the plural of, as "policies" is of "policy". It reports false for a name
// that has none of pluralEndings.
func (n name) singular() (string, bool) {
	text := string(n.runes)
	for _, ending := range pluralEndings {
		if stem, found := strings.CutSuffix(text, ending.plural); found {
			return stem + ending.singular, true
		}
	}
	return "", false
}

func (n name) isPluralOf(other name) bool {
	singular, found := n.singular()
	return found && singular == string(other.runes)
}

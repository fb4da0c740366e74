package allocate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// checkPinSpelling refuses a pin on a key that is not listed, if that looks like a listed key which has no pin.
//
// A pinned key need not be listed, so a slip would quietly make a key of its own. With keys = ["deny-rest"] and
// pinned = { deny_rest = 4000 }, a new key would take 4000, and the rule that was meant to have it would not.
//
// It needs the whole list of keys. An unknown pin counts as a pin: on a listed key it may turn out to be one, and
// on any other key it is a fault if it does not.
func (c Config[V]) checkPinSpelling(faults *fault.List) {
	listedIn, list := c.Request.Listed()
	listed := setOf(list)
	pins := c.Request.Pins()
	isPinned := func(key string) bool { return has(pins, key) || c.Unknown.Keys[key] == kinds.Pinned }

	var onlyPinned keyIndex
	for key := range c.keys() {
		if isPinned(key) && !listed[key] {
			onlyPinned.add(key)
		}
	}
	for _, key := range list {
		if isPinned(key) || faults.Full() {
			continue
		}
		for _, stray := range onlyPinned.alike(key) {
			faults.Add(fault.At(PinPlace(stray), "is for a key that is not in %s, and %q is there and has no pin. "+
				"Correct the one that is misspelt. If they are different keys, list %q in %[1]s too.",
				listedIn, key, stray))
		}
	}
}

// A keyIndex finds the keys that look like another. The zero value is empty.
type keyIndex struct {
	names spelling.Index
	// keys has the keys that each of the names stands for.
	keys map[string][]string
}

// separatorsAsHyphens makes a word of each part of a key, since a slip counts only in a word of some length. So
// "shop/db" looks like "shop.db", and does not look like "shop/lb".
var separatorsAsHyphens = strings.NewReplacer("/", "-", ".", "-", ":", "-", "|", "-")

func (ix *keyIndex) add(key string) {
	if ix.keys == nil {
		ix.keys = map[string][]string{}
	}
	name := separatorsAsHyphens.Replace(key)
	if !has(ix.keys, name) {
		ix.names.Add(name)
	}
	ix.keys[name] = append(ix.keys[name], key)
}

// alike gives the keys in the index that look like this one, in bytewise order. They have the same numbers in
// them: "10.1.11.0" and "10.11.1.0" differ only in their separators, and neither is a slip for the other.
func (ix *keyIndex) alike(key string) (alike []string) {
	if len(ix.keys) == 0 {
		return nil
	}
	for _, name := range ix.names.Alike(separatorsAsHyphens.Replace(key)) {
		if slices.Equal(numbersIn(name), numbersIn(key)) {
			alike = append(alike, ix.keys[name]...)
		}
	}
	slices.Sort(alike)
	return alike
}

func numbersIn(key string) []string {
	return strings.FieldsFunc(key, func(r rune) bool { return !unicode.IsDigit(r) })
}

package identity

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// An Identity is an address on one side of a plan, read beside the other keys of its blocks.
// For module.pool["2-0-disk"].aws_ebs_volume.data, the names are "disk", the indexes 2 and 0, and the labels "pool"
// and "data".
type Identity struct {
	Address moves.Address
	// Block is the address without its keys.
	Block string
	// Names are the tokens of its keys that someone chose, and Indexes the others.
	Names   []string
	Indexes []int
	// Keys are all tokens of its keys, in order.
	Keys []string
	// Labels are the tokens of the names of its blocks.
	Labels []string
	// Spelling is the same for two addresses whose keys are the same or respelt, however modules divide them.
	Spelling string
	// Core is the same for two addresses whose keys differ only in a spare position, as "2-0-disk" and "disk-0" do.
	Core string
	// NeedsIndex says that only an index tells it from another instance.
	NeedsIndex bool

	// tokens has all of the address's, and keys one for each step.
	tokens []string
	keys   []key
	stem   string
}

func newIdentity(address moves.Address, keys []key, labels []string) *Identity {
	id := &Identity{Address: address, Block: address.Block(), Labels: labels, keys: keys}
	var words, numbers, needed []string
	for _, k := range keys {
		words, id.Keys, id.Names = append(words, k.words...), append(id.Keys, k.tokens...), append(id.Names, k.names...)
		for _, p := range k.positions {
			id.Indexes, numbers = append(id.Indexes, p.index), append(numbers, strconv.Itoa(p.index))
			if !p.spare {
				needed = append(needed, strconv.Itoa(p.index))
			}
		}
	}
	id.Spelling, id.Core, id.NeedsIndex = Join(words), Join(id.Names)+"#"+Join(needed), len(needed) > 0
	id.tokens = slices.Concat(id.Names, labels, numbers, words)
	return id
}

// ResourceName gives the second label of the resource's block.
func (id *Identity) ResourceName() string { return id.Address.Resource().Name }

// IsPositional reports whether any key has a position.
func (id *Identity) IsPositional() bool { return len(id.Indexes) > 0 }

// IsPositionalAt reports whether the key of one step has a position.
func (id *Identity) IsPositionalAt(depth int) bool { return len(id.keys[depth].positions) > 0 }

// NamesAt gives the names in the key of one step.
func (id *Identity) NamesAt(depth int) []string { return id.keys[depth].names }

// Tokens gives everything that the address says: its names, labels and indexes.
func (id *Identity) Tokens() []string { return id.tokens }

// Stem is the same for two addresses that differ only in numbers, dates or versions which are no positions.
func (id *Identity) Stem() string {
	if id.stem == "" {
		id.stem = fmt.Sprint(WithoutNumbers(id.Labels), "#", WithoutNumbers(id.Names), id.Indexes)
	}
	return id.stem
}

// SpellsIndex reports whether a token ends in one of the indexes, counted from 0 or from 1, as "web2" does for [1].
func (id *Identity) SpellsIndex(token string) bool {
	_, number, ok := EndingNumber(token)
	isIndex := slices.Contains(id.Indexes, number) || slices.Contains(id.Indexes, number-1)
	return ok && isIndex
}

// As gives the identity that another address of the same steps would have in this one's place. A key that is spelt
// anew has only names.
func (id *Identity) As(address moves.Address) *Identity {
	keys := make([]key, len(address))
	for depth, step := range address {
		if len(address) == len(id.Address) && step.Key == id.Address[depth].Key {
			keys[depth] = id.keys[depth]
		} else {
			keys[depth] = key{words: Words(step.Key), tokens: Tokens(step.Key), names: Tokens(step.Key)}
		}
	}
	return newIdentity(address, keys, labelsOf(address))
}

func labelsOf(address moves.Address) []string {
	var labels []string
	for _, step := range address {
		labels = append(labels, Tokens(step.Name)...)
	}
	return labels
}

// BlockNames gives the name of each block of an address.
func BlockNames(address moves.Address) []string {
	names := make([]string, len(address))
	for i, step := range address {
		names[i] = step.Name
	}
	return names
}

// SpellingOf is an address's Spelling, which needs no other keys.
func SpellingOf(address moves.Address) string {
	var words []string
	for _, step := range address {
		words = append(words, Words(step.Key)...)
	}
	return Join(words)
}

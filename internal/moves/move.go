// Package moves spells addresses and moved blocks, for the function moved_blocks and for the command.
package moves

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Move takes an object from one whole address to another. Both are spelt as HCL.
type Move struct{ From, To string }

const block = "moved {\n  from = %s\n  to   = %s\n}\n"

// Blocks gives a moved block for each move, with blank lines between them.
func Blocks(all []Move) string {
	blocks := make([]string, len(all))
	for i, move := range all {
		blocks[i] = fmt.Sprintf(block, move.From, move.To)
	}
	return strings.Join(blocks, "\n")
}

// IsIndex reports whether a key is spelt as count spells an index.
func IsIndex(key string) bool {
	index, err := strconv.Atoi(key)
	return err == nil && index >= 0 && strconv.Itoa(index) == key
}

// AllIndexes reports whether there are keys, and each is spelt as an index.
func AllIndexes(keys []string) bool {
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !IsIndex(key) })
}

package allocate

import (
	"fmt"
	"net/netip"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
)

// A use is what a stretch of addresses is taken up by. The zero value is nothing.
type use struct {
	kind         useKind
	key          string
	block        netip.Prefix
	releaseIndex int // for a released block, its index in the ledger's list
}

// The kinds of use are in order, from the easiest to take over to the hardest.
type useKind uint8

const (
	free     useKind = iota
	released         // given up in an earlier change
	vacated          // given up in this one, and so perhaps still live while it is applied
	reserved
	assigned
)

// isOccupied reports whether not even a pin may have these addresses.
func (u use) isOccupied() bool { return u.kind >= reserved }

// givenUpBy reports whether a key had these addresses last, and so may have them again.
func (u use) givenUpBy(key string) bool {
	givenUp := u.kind == released || u.kind == vacated
	return givenUp && u.key == key
}

func (u use) String() string {
	switch u.kind {
	case reserved:
		return fmt.Sprintf("the reserved %s", u.block)
	case released:
		return fmt.Sprintf("%s (released by %q)", u.block, u.key)
	default:
		return fmt.Sprintf("%q (%s)", u.key, u.block)
	}
}

// markUses marks what the addresses are used for before any key is placed. Every existing block counts as vacated
// until its key takes it again.
func (run *subnetRun) markUses() {
	for releaseIndex, release := range run.prior.Released {
		run.space.Set(release.Value, use{released, release.Key, release.Value, releaseIndex})
	}
	for key, block := range run.prior.Assigned {
		run.space.Set(block, use{kind: vacated, key: key, block: block})
	}
	for _, block := range run.Reserved {
		run.space.Set(block, use{kind: reserved, block: block})
	}
}

func (run *subnetRun) assign(key string, block netip.Prefix) {
	run.assigned[key] = block
	run.space.Set(block, use{kind: assigned, key: key, block: block})
	run.margins.add(block)
}

// untaken gives the function that says which parts of a block no key has now.
func (run *subnetRun) untaken() func(string, netip.Prefix) []netip.Prefix {
	var inUse cidrs.Space[bool]
	for _, block := range run.assigned {
		inUse.Set(block, true)
	}
	return func(_ string, block netip.Prefix) (rest []netip.Prefix) {
		for piece, used := range inUse.Blocks(block) {
			if !used {
				rest = append(rest, piece)
			}
		}
		return rest
	}
}

package allocate

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A SubnetRequest asks for blocks of a base. None of its prefixes has host bits set.
type SubnetRequest struct {
	Base     netip.Prefix
	Lengths  map[string]int
	Pinned   map[string]netip.Prefix
	Reserved []netip.Prefix
}

// Listed implements Request.
func (req SubnetRequest) Listed() (string, []string) {
	return "prefix_lengths", sortedKeys(req.Lengths)
}

// Pins implements Request.
func (req SubnetRequest) Pins() map[string]netip.Prefix { return req.Pinned }

// Moves implements Request.
func (req SubnetRequest) Moves(prior Ledger[netip.Prefix], report func(key, how string)) {
	for _, key := range sortedKeys(req.Lengths) {
		if was, exists := prior.Assigned[key]; exists && was.Bits() != req.Lengths[key] {
			report(key, "resized")
		}
	}
}

// A use is what a stretch of addresses is taken up by. The zero value is nothing.
type use struct {
	kind  useKind
	key   string
	block netip.Prefix
	age   int // for a released block, its index in the ledger's list
}

type useKind uint8

const (
	free     useKind = iota
	released         // given up in an earlier change
	vacated          // given up in this one, and so perhaps still live while it is applied
	reserved
	assigned
)

func (u use) taken() bool { return u.kind >= reserved }

// subnetRun is one answer to a request, while it is being worked out.
type subnetRun struct {
	SubnetRequest
	prior    Ledger[netip.Prefix]
	faults   *fault.List
	space    cidrs.Space[use]
	assigned map[string]netip.Prefix
}

// Allocate implements Request.
func (req SubnetRequest) Allocate(prior Ledger[netip.Prefix], faults *fault.List) Ledger[netip.Prefix] {
	run := &subnetRun{SubnetRequest: req, prior: prior, faults: faults, assigned: map[string]netip.Prefix{}}
	run.checkLengths()
	for age, release := range prior.Released {
		run.space.Set(release.Value, use{released, release.Key, release.Value, age})
	}
	for key, block := range prior.Assigned {
		run.space.Set(block, use{kind: vacated, key: key, block: block}) // until the key takes it again
	}
	for _, block := range req.Reserved {
		run.space.Set(block, use{kind: reserved, block: block})
	}
	waiting := run.keep()
	run.pin()
	if faults.Any() {
		return prior
	}

	slices.SortStableFunc(waiting, func(a, b string) int { return cmp.Compare(req.Lengths[a], req.Lengths[b]) })
	waiting = slices.DeleteFunc(waiting, func(key string) bool { return run.grow(key, free) })
	own := prior.releasedBy()
	waiting = slices.DeleteFunc(waiting, func(key string) bool { return run.takeBack(key, own[key]) })
	for len(waiting) > 0 && !faults.Full() {
		length := req.Lengths[waiting[0]]
		alike := 1
		for alike < len(waiting) && req.Lengths[waiting[alike]] == length {
			alike++
		}
		run.place(waiting[:alike], length)
		waiting = waiting[alike:]
	}
	return Ledger[netip.Prefix]{Assigned: run.assigned, Released: prior.releasesAfter(run.assigned, run.untaken())}
}

func (run *subnetRun) checkLengths() {
	for _, key := range sortedKeys(run.Lengths) {
		length, place := run.Lengths[key], fault.Root("prefix_lengths").Key(key)
		if pin, pinned := run.Pinned[key]; pinned && pin.Bits() != length {
			run.faults.Add(fault.At(place, "is %d, and the key is pinned to %s. Make the two agree.", length, pin))
		} else if !pinned && (length < run.Base.Bits() || length > run.Base.Addr().BitLen()) {
			run.faults.Add(fault.At(place, "is %d, which does not fit the base, %s. Choose from %d to %d.", length, run.Base, run.Base.Bits(), run.Base.Addr().BitLen()))
		}
	}
}

func (run *subnetRun) assign(key string, block netip.Prefix) {
	run.assigned[key] = block
	run.space.Set(block, use{kind: assigned, key: key, block: block})
}

// keep leaves existing keys where they are; one that shrinks keeps its first address. It gives the
// unpinned keys that are new or grow, in bytewise order.
func (run *subnetRun) keep() (waiting []string) {
	for _, key := range sortedKeys(run.Lengths) {
		if _, pinned := run.Pinned[key]; pinned {
			continue
		}
		was, exists := run.prior.Assigned[key]
		if !exists || run.Lengths[key] < was.Bits() || run.Lengths[key] > was.Addr().BitLen() {
			waiting = append(waiting, key)
			continue
		}
		block := cidrs.Resize(was, run.Lengths[key])
		const orMove = "or move the key with a pin."
		if !cidrs.Holds(run.Base, block) {
			run.faults.Add(fault.At(fault.Root("base_cidr_block"), "is %s, which does not hold %s, the block of %q. Choose a base that does, "+orMove, run.Base, block, key))
		} else if other, taken := run.space.Find(block, use.taken); taken {
			run.faults.Add(fault.At(fault.Root("reserved"), "has %s, which overlaps %s, the block of %q. Reserve something else, "+orMove, other.block, block, key))
		}
		run.assign(key, block)
	}
	return waiting
}

func (run *subnetRun) pin() {
	for _, key := range sortedKeys(run.Pinned) {
		block, place := run.Pinned[key], fault.Root("pinned").Key(key)
		switch other, taken := run.space.Find(block, use.taken); {
		case !cidrs.Holds(run.Base, block):
			run.faults.Add(fault.At(place, "is %s, which is outside the base, %s. Pin a block inside it, or widen the base.", block, run.Base))
		case other.kind == reserved:
			run.faults.Add(fault.At(place, "is %s, which overlaps the reserved %s. Pin another block, or drop the reservation.", block, other.block))
		case taken:
			run.faults.Add(fault.At(place, "is %s, which overlaps %s, the block of %q. Pin another block, or move %[3]q with a pin of its own.", block, other.block, other.key))
		default:
			run.assign(key, block)
		}
	}
}

// grow gives an existing key the block that encloses its own, if the rest of that is no more used than worst.
func (run *subnetRun) grow(key string, worst useKind) bool {
	was, exists := run.prior.Assigned[key]
	return exists && run.Lengths[key] < was.Bits() && run.claim(key, cidrs.Resize(was, run.Lengths[key]), func(u use) bool { return u.kind <= worst })
}

// takeBack gives a key a block that is all its own again. It may have given that up in several pieces.
func (run *subnetRun) takeBack(key string, own []netip.Prefix) bool {
	return slices.ContainsFunc(own, func(piece netip.Prefix) bool {
		return run.Lengths[key] <= piece.Bits() && run.claim(key, cidrs.Resize(piece, run.Lengths[key]), func(use) bool { return false })
	})
}

// claim assigns a block of the base if the key itself gave up each part of it, or may have that part.
func (run *subnetRun) claim(key string, block netip.Prefix, mayHave func(use) bool) bool {
	_, barred := run.space.Find(block, func(u use) bool {
		own := u.key == key && (u.kind == released || u.kind == vacated)
		return !own && !mayHave(u)
	})
	if barred || !cidrs.Holds(run.Base, block) {
		return false
	}
	run.assign(key, block)
	return true
}

// untaken gives the function that says which parts of a block no key has now.
func (run *subnetRun) untaken() func(netip.Prefix) []netip.Prefix {
	var taken cidrs.Space[bool]
	for _, block := range run.assigned {
		taken.Set(block, true)
	}
	return func(block netip.Prefix) (rest []netip.Prefix) {
		for piece, isTaken := range taken.Blocks(block) {
			if !isTaken {
				rest = append(rest, piece)
			}
		}
		return rest
	}
}

package allocate

import (
	"cmp"
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The model's world is 32 addresses, of either family. It keeps a label for each.
const worldSize = 32

type world struct{ first netip.Addr }

func (w world) block(start, size int) netip.Prefix {
	bytes, length := w.first.AsSlice(), w.first.BitLen()
	bytes[len(bytes)-1] += byte(start / size * size)
	for ; size > 1; size /= 2 {
		length--
	}
	addr, _ := netip.AddrFromSlice(bytes)
	return netip.PrefixFrom(addr, length)
}

func startOf(block netip.Prefix) int { return int(block.Addr().As16()[15]) }

func sizeOf(block netip.Prefix) int { return 1 << (block.Addr().BitLen() - block.Bits()) }

func TestSubnetsAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := world{netip.MustParseAddr(draw(t, "10.1.2.0", "2001:db8::"))}
		subject[netip.Prefix, SubnetRequest]{edit: w.edit, model: w.model, check: checkSubnets}.run(t, SubnetRequest{Base: w.block(0, worldSize)})
	})
}

func (w world) edit(t *rapid.T, req SubnetRequest, ledger Ledger[netip.Prefix]) SubnetRequest {
	req.Lengths, req.Pinned = cloned(req.Lengths), cloned(req.Pinned)
	key, block := draw(t, modelKeys...), w.block(rapid.IntRange(0, worldSize-1).Draw(t, "start"), draw(t, 4, 2, 8, 1, 16))
	switch draw(t, "add or resize", "remove", "add or resize", "add or resize", "pin", "unpin", "pin what another has", "reserve", "unreserve", "rebase") {
	case "add or resize":
		req.Lengths[key] = block.Bits()
	case "remove":
		delete(req.Lengths, key)
		delete(req.Pinned, key)
	case "pin":
		if req.Pinned[key] = block; draw(t, true, false) {
			req.Lengths[key] = block.Bits()
		}
	case "unpin":
		delete(req.Pinned, key)
	case "pin what another has":
		if other := draw(t, modelKeys...); ledger.Assigned[other].IsValid() {
			delete(req.Lengths, other)
			req.Pinned[key] = ledger.Assigned[other]
		}
	case "reserve":
		req.Reserved = append(slices.Clone(req.Reserved), block)
	case "unreserve":
		req.Reserved = nil
	case "rebase":
		req.Base = w.block(startOf(block), draw(t, worldSize, worldSize/2))
	}
	return req
}

// An address is one of the world's, as the model sees it.
type address struct {
	taken, vacated bool
	giver          string // the key that gave it up, now or earlier
	age            int    // from 1, if that was earlier
}

func (w world) model(req SubnetRequest, prior Ledger[netip.Prefix]) map[string]netip.Prefix {
	all := make([]address, worldSize)
	span := func(block netip.Prefix) []address { return all[startOf(block) : startOf(block)+sizeOf(block)] }
	label := func(block netip.Prefix, a address) { copy(span(block), slices.Repeat([]address{a}, sizeOf(block))) }
	every := func(block netip.Prefix, test func(address) bool) bool {
		return sizeOf(block) <= sizeOf(req.Base) && req.Base.Contains(block.Addr()) &&
			!slices.ContainsFunc(span(block), func(a address) bool { return a.taken || !test(a) })
	}
	result := map[string]netip.Prefix{}
	take := func(key string, block netip.Prefix, test func(address) bool) bool {
		if result[key].IsValid() || !every(block, test) {
			return false
		}
		result[key] = block
		label(block, address{taken: true})
		return true
	}
	anything, unused := func(address) bool { return true }, func(a address) bool { return a.giver == "" }
	sizeFor := func(key string) int { return 1 << (w.first.BitLen() - req.Lengths[key]) }

	for i, release := range prior.Released {
		label(release.Value, address{giver: release.Key, age: i + 1})
	}
	for key, block := range prior.Assigned {
		label(block, address{giver: key, vacated: true})
	}
	for _, block := range req.Reserved {
		label(block, address{taken: true})
	}
	for key, pin := range req.Pinned {
		if length, listed := req.Lengths[key]; listed && length != pin.Bits() || !take(key, pin, anything) {
			return nil
		}
	}
	var waiting []string
	for _, key := range sortedKeys(req.Lengths) {
		switch was := prior.Assigned[key]; {
		case result[key].IsValid():
		case !was.IsValid() || sizeFor(key) > sizeOf(was):
			waiting = append(waiting, key)
		case !take(key, w.block(startOf(was), sizeFor(key)), anything):
			return nil
		}
	}
	slices.SortStableFunc(waiting, func(a, b string) int { return cmp.Compare(sizeFor(b), sizeFor(a)) })

	grow := func(key string, test func(address) bool) {
		if was := prior.Assigned[key]; was.IsValid() {
			take(key, w.block(startOf(was), sizeFor(key)), func(a address) bool { return a.giver == key || test(a) })
		}
	}
	for _, key := range waiting {
		grow(key, unused)
	}
	for _, key := range waiting {
		for _, release := range slices.Backward(prior.Released) {
			if release.Key == key && sizeOf(release.Value) <= sizeFor(key) {
				take(key, w.block(startOf(release.Value), sizeFor(key)), func(a address) bool { return a.giver == key })
			}
		}
	}
	for size := worldSize; size >= 1; size /= 2 {
		alike := slices.DeleteFunc(slices.Clone(waiting), func(key string) bool { return sizeFor(key) != size })
		for _, key := range alike {
			// The smallest free block that fits is one whose enclosing block is not free.
			for fit := size; fit <= worldSize; fit *= 2 {
				for start := 0; start < worldSize; start += fit {
					if every(w.block(start, fit), unused) && !every(w.block(start, 2*fit), unused) {
						take(key, w.block(start, size), unused)
					}
				}
			}
		}
		for _, key := range alike {
			grow(key, func(a address) bool { return !a.vacated })
		}
		for _, key := range alike {
			for age := range len(prior.Released) + 1 {
				for start := 0; start < worldSize; start += size {
					take(key, w.block(start, size), func(a address) bool { return !a.vacated && a.age <= age })
				}
			}
			if !result[key].IsValid() {
				return nil
			}
		}
	}
	return result
}

func checkSubnets(t *rapid.T, before, after SubnetRequest, prior, next Ledger[netip.Prefix]) {
	others := slices.Clone(after.Reserved)
	for key, block := range next.Assigned {
		if !after.Base.Contains(block.Addr()) || block.Bits() < after.Base.Bits() || slices.ContainsFunc(others, block.Overlaps) {
			t.Fatalf("%q leaves the base, or overlaps", key)
		}
		others = append(others, block)
		was, existed := prior.Assigned[key]
		_, pinned := after.Pinned[key]
		if existed && block != was && before.Lengths[key] == after.Lengths[key] && (!pinned || before.Pinned[key] == after.Pinned[key]) {
			t.Fatalf("%q moved though it did not change", key)
		}
		for other, live := range prior.Assigned {
			if other != key && !pinned && live.Overlaps(block) {
				t.Fatalf("%q took what %q may still be using", key, other)
			}
		}
	}

	// Every address that a key has had is still a key's or is released, and is so once.
	var had, has [worldSize]int
	count := func(into *[worldSize]int, ledger Ledger[netip.Prefix]) {
		blocks := valuesOf(ledger.Assigned)
		for _, release := range ledger.Released {
			blocks = append(blocks, release.Value)
		}
		for _, block := range blocks {
			for i := range sizeOf(block) {
				into[startOf(block)+i]++
			}
		}
	}
	count(&had, prior)
	count(&has, next)
	for i := range worldSize {
		if has[i] > 1 || has[i] < had[i] {
			t.Fatalf("address %d is in the ledger %d times", i, has[i])
		}
	}
}

package allocate

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The model's world is 64 addresses, of either family. It keeps a label for each.
const worldSize = 64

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

func drawWorld(t *rapid.T) world {
	return world{netip.MustParseAddr(draw(t, "10.1.2.0", "2001:db8::"))}
}

func drawReaddress(t *rapid.T) Readdress {
	return draw(t, ReaddressUnset, ReaddressAllowed, ReaddressRefused)
}

func inside(outer, inner netip.Prefix) bool {
	return startOf(outer) <= startOf(inner) && startOf(inner)+sizeOf(inner) <= startOf(outer)+sizeOf(outer)
}

func rangesOf(req SubnetRequest) []netip.Prefix {
	return slices.Concat([]netip.Prefix{req.Base}, req.Secondary)
}

// rangeOf gives the range that holds a block, or the zero value.
func rangeOf(req SubnetRequest, block netip.Prefix) netip.Prefix {
	for _, r := range rangesOf(req) {
		if inside(r, block) {
			return r
		}
	}
	return netip.Prefix{}
}

func TestSubnetsAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		start := SubnetRequest{Base: w.block(0, 32), Headroom: draw(t, 0, 1, 2), AllowMove: draw(t, true, false), Readdress: drawReaddress(t)}
		subject[netip.Prefix, SubnetRequest]{edit: w.edit, rename: renameSubnet, hide: hideSubnets, model: w.model, check: checkSubnets}.run(t, start)
	})
}

func (w world) edit(t *rapid.T, req SubnetRequest, ledger Ledger[netip.Prefix]) SubnetRequest {
	req.Lengths, req.Pinned = cloned(req.Lengths), cloned(req.Pinned)
	key, start := draw(t, modelKeys...), rapid.IntRange(0, worldSize-1).Draw(t, "start")
	block := w.block(start, draw(t, 4, 2, 1, 8, 16))
	switch draw(t, "add or resize", "add or resize", "remove", "add or resize", "add a range", "pin", "unpin", "pin what another has", "reserve", "unreserve", "rebase", "drop a range", "settings") {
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
		req.Base = w.block(start, draw(t, 32, 16, worldSize))
		req.Secondary = slices.DeleteFunc(slices.Clone(req.Secondary), req.Base.Overlaps)
	case "add a range":
		if more := w.block(worldSize-1-start, draw(t, 8, 16, 4, 32)); !slices.ContainsFunc(rangesOf(req), more.Overlaps) {
			req.Secondary = append(slices.Clone(req.Secondary), more)
		}
	case "drop a range":
		req.Secondary = req.Secondary[min(1, len(req.Secondary)):]
	case "settings":
		req.Headroom, req.AllowMove, req.Readdress = draw(t, 1, 0, 2, 3, 7), draw(t, true, false), drawReaddress(t)
	}
	return req
}

func renameSubnet(req SubnetRequest, from, to string) SubnetRequest {
	req.Lengths, req.Pinned = rekeyed(req.Lengths, from, to), rekeyed(req.Pinned, from, to)
	return req
}

func hideSubnets(t *rapid.T, req SubnetRequest) (SubnetRequest, Unknown) {
	unknown := unknownIn(draw(t, "base_cidr_block", "secondary_cidr_blocks", "allow_readdress", "allow_move", "headroom_bits", "reserved", "prefix_lengths", "pinned"))
	switch unknown.Arguments[0] {
	case "base_cidr_block":
		req.Base = netip.Prefix{}
	case "secondary_cidr_blocks":
		req.Secondary = nil
	case "allow_readdress":
		req.Readdress = ReaddressUnset
	case "allow_move":
		req.AllowMove = false
	case "headroom_bits":
		req.Headroom = 0
	case "reserved":
		req.Reserved = nil
	case "prefix_lengths":
		req.Lengths, unknown = hideOne(t, "prefix_lengths", req.Lengths)
	case "pinned":
		req.Pinned, unknown = hideOne(t, "pinned", req.Pinned)
	}
	return req, unknown
}

// An address is one of the world's, as the model sees it.
type address struct {
	taken, vacated bool
	giver          string // the key that gave it up, now or earlier
	age            int    // from 1, if that was earlier
}

func anything(address) bool { return true }

func unused(a address) bool { return a.giver == "" }

type subnetModel struct {
	world
	SubnetRequest
	prior  Ledger[netip.Prefix]
	all    [worldSize]address
	result map[string]netip.Prefix
}

func (m *subnetModel) span(block netip.Prefix) []address {
	return m.all[startOf(block) : startOf(block)+sizeOf(block)]
}

func (m *subnetModel) label(block netip.Prefix, a address) {
	for i := range m.span(block) {
		m.span(block)[i] = a
	}
}

// open reports whether a block is in a range, and each of its addresses is not taken and passes a test.
func (m *subnetModel) open(block netip.Prefix, test func(address) bool) bool {
	return rangeOf(m.SubnetRequest, block).IsValid() && !slices.ContainsFunc(m.span(block), func(a address) bool { return a.taken || !test(a) })
}

func (m *subnetModel) take(key string, block netip.Prefix, test func(address) bool) bool {
	if has(m.result, key) || !m.open(block, test) {
		return false
	}
	m.result[key] = block
	m.label(block, address{taken: true})
	return true
}

func (m *subnetModel) size(key string) int { return 1 << (m.first.BitLen() - m.Lengths[key]) }

func (m *subnetModel) grow(key string, test func(address) bool) {
	if was, exists := m.prior.Assigned[key]; exists && m.size(key) > sizeOf(was) {
		m.take(key, m.block(startOf(was), m.size(key)), func(a address) bool { return a.giver == key || test(a) })
	}
}

// rangesFor gives the ranges in which a key that waits may have a block.
func (m *subnetModel) rangesFor(key string) []netip.Prefix {
	if was, exists := m.prior.Assigned[key]; exists && m.Readdress != ReaddressAllowed {
		return []netip.Prefix{rangeOf(m.SubnetRequest, was)}
	}
	return rangesOf(m.SubnetRequest)
}

// placeFree takes one key through the steps as the manual lists them.
func (m *subnetModel) placeFree(key string) {
	for headroom := m.Headroom; headroom >= 0; headroom-- {
		var margins []netip.Prefix
		for _, block := range m.result {
			margins = append(margins, m.block(startOf(block), min(sizeOf(block)<<headroom, sizeOf(rangeOf(m.SubnetRequest, block)))))
		}
		isClear := func(block netip.Prefix) bool {
			return m.open(block, unused) && !slices.ContainsFunc(margins, block.Overlaps)
		}
		for _, wanted := range []int{m.size(key) << headroom, m.size(key)} {
			for _, r := range m.rangesFor(key) {
				// The smallest clear block that fits is one whose enclosing block is not clear.
				for fit := max(m.size(key), min(wanted, sizeOf(r))); fit <= sizeOf(r); fit *= 2 {
					for start := startOf(r); start < startOf(r)+sizeOf(r); start += fit {
						if isClear(m.block(start, fit)) && (fit == sizeOf(r) || !isClear(m.block(start, 2*fit))) {
							m.take(key, m.block(start, m.size(key)), unused)
							return
						}
					}
				}
			}
		}
	}
}

func (m *subnetModel) placeReleased(key string) {
	for _, r := range m.rangesFor(key) {
		for age := range len(m.prior.Released) + 1 {
			for start := startOf(r); start+m.size(key) <= startOf(r)+sizeOf(r) && !has(m.result, key); start += m.size(key) {
				m.take(key, m.block(start, m.size(key)), func(a address) bool { return !a.vacated && a.age <= age })
			}
		}
	}
}

func (w world) model(req SubnetRequest, prior Ledger[netip.Prefix]) map[string]netip.Prefix {
	m := &subnetModel{world: w, SubnetRequest: req, prior: prior, result: map[string]netip.Prefix{}}
	for i, release := range prior.Released {
		m.label(release.Value, address{giver: release.Key, age: i + 1})
	}
	for key, block := range prior.Assigned {
		m.label(block, address{giver: key, vacated: true})
	}
	for _, block := range req.Reserved {
		m.label(block, address{taken: true})
	}
	for key, pin := range req.Pinned {
		if length, listed := req.Lengths[key]; listed && length != pin.Bits() || !m.take(key, pin, anything) {
			return nil
		}
	}
	var waiting, staying []string
	for _, key := range slices.Sorted(maps.Keys(req.Lengths)) {
		switch was, exists := prior.Assigned[key]; {
		case has(m.result, key):
		case !exists || req.Readdress == ReaddressAllowed && !rangeOf(req, w.block(startOf(was), min(sizeOf(was), m.size(key)))).IsValid():
			waiting = append(waiting, key)
		case m.size(key) > sizeOf(was) && rangeOf(req, was).IsValid():
			if waiting = append(waiting, key); !req.AllowMove {
				staying = append(staying, key)
			}
		case m.size(key) > sizeOf(was) || !m.take(key, w.block(startOf(was), m.size(key)), anything):
			return nil
		}
	}
	slices.SortStableFunc(waiting, func(a, b string) int { return cmp.Compare(m.size(b), m.size(a)) })

	notVacated := func(a address) bool { return !a.vacated }
	for _, key := range waiting {
		m.grow(key, unused)
	}
	for _, key := range waiting {
		for _, release := range slices.Backward(prior.Released) {
			inReach := slices.Contains(m.rangesFor(key), rangeOf(req, release.Value))
			if release.Key == key && inReach && sizeOf(release.Value) <= m.size(key) && !slices.Contains(staying, key) {
				m.take(key, w.block(startOf(release.Value), m.size(key)), func(a address) bool { return a.giver == key })
			}
		}
	}
	for _, key := range waiting {
		if slices.Contains(staying, key) {
			if m.grow(key, notVacated); !has(m.result, key) {
				return nil
			}
		}
	}
	var choices [][]netip.Prefix // each range alone, and then all of them
	for _, r := range rangesOf(req) {
		choices = append(choices, []netip.Prefix{r})
	}
	choices = append(choices, rangesOf(req))
	for size := worldSize; size >= 1; size /= 2 {
		for _, choice := range choices {
			alike := slices.DeleteFunc(slices.Clone(waiting), func(key string) bool {
				return m.size(key) != size || has(m.result, key) || !slices.Equal(m.rangesFor(key), choice)
			})
			for _, key := range alike {
				m.placeFree(key)
			}
			for _, key := range alike {
				m.grow(key, notVacated)
			}
			for _, key := range alike {
				if m.placeReleased(key); !has(m.result, key) {
					return nil
				}
			}
		}
	}
	return m.result
}

func checkSubnets(t *rapid.T, req SubnetRequest, prior Ledger[netip.Prefix], next Outcome[netip.Prefix]) {
	others := slices.Clone(req.Reserved)
	var moved []string
	for key, block := range next.Assigned {
		if !rangeOf(req, block).IsValid() || slices.ContainsFunc(others, block.Overlaps) {
			t.Fatalf("%q leaves the ranges, or overlaps", key)
		}
		if others = append(others, block); has(req.Pinned, key) {
			continue
		}
		for other, live := range prior.Assigned {
			if other != key && live.Overlaps(block) {
				t.Fatalf("%q took what %q may still be using", key, other)
			}
		}
		was, existed := prior.Assigned[key]
		if !existed || block.Contains(was.Addr()) {
			continue
		}
		moved = append(moved, key)
		readdressed, grew := req.Readdress == ReaddressAllowed && !rangeOf(req, was).IsValid(), block.Bits() < was.Bits()
		if !readdressed && (!grew || !req.AllowMove) {
			t.Fatalf("%q moved, and nothing allows that", key)
		}
		if req.Readdress != ReaddressAllowed && rangeOf(req, was) != rangeOf(req, block) {
			t.Fatalf("%q left its range without allow_readdress", key)
		}
	}
	checkWarnedOf(t, next.Warnings, moved)

	// Every address that a key has had is still a key's or is released, and is so once.
	var had, holds [worldSize]int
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
	count(&holds, next.Ledger)
	for i := range worldSize {
		if holds[i] > 1 || holds[i] < had[i] {
			t.Fatalf("address %d is in the ledger %d times", i, holds[i])
		}
	}
}

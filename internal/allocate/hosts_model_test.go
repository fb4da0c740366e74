package allocate

import (
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestHostsAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		start := HostRequest{Network: w.block(0, draw(t, 8, 16)), SkipFirst: draw[int64](t, 0, 1, 4), SkipLast: draw[int64](t, 0, 2), Readdress: drawReaddress(t)}
		subject[netip.Addr, HostRequest]{edit: w.editHosts, rename: renameHost, hide: hideHosts, model: modelHosts, check: checkHosts}.run(t, start)
	})
}

func (w world) editHosts(t *rapid.T, req HostRequest, _ Ledger[netip.Addr]) HostRequest {
	req.Pinned = cloned(req.Pinned)
	key, start := draw(t, modelKeys...), rapid.IntRange(0, 15).Draw(t, "start")
	switch draw(t, "add", "add", "remove", "add", "pin", "unpin", "remove", "reserve", "unreserve", "network", "settings") {
	case "add":
		req.Keys = append(without(req.Keys, key), key)
	case "remove":
		req.Keys = without(req.Keys, key)
	case "pin":
		req.Pinned[key] = w.block(start, 1).Addr()
	case "unpin":
		delete(req.Pinned, key)
	case "reserve":
		req.Reserved = append(slices.Clone(req.Reserved), w.block(start, draw(t, 1, 2, 4)))
	case "unreserve":
		req.Reserved = nil
	case "network":
		req.Network = w.block(start, draw(t, 8, 16, 4, 2, 1))
	case "settings":
		req.SkipFirst, req.SkipLast, req.Readdress = draw[int64](t, 0, 1, 4), draw[int64](t, 0, 1, 2), drawReaddress(t)
	}
	return req
}

func renameHost(req HostRequest, from, to string) HostRequest {
	req.Keys, req.Pinned = renamedIn(req.Keys, from, to), rekeyed(req.Pinned, from, to)
	return req
}

func hideHosts(t *rapid.T, req HostRequest) (HostRequest, Unknown) {
	unknown := unknownIn(draw(t, "cidr_block", "allow_readdress", "skip_first", "reserved", "pinned"))
	switch unknown.Arguments[0] {
	case "cidr_block":
		req.Network = netip.Prefix{}
	case "allow_readdress":
		req.Readdress = ReaddressUnset
	case "skip_first":
		req.SkipFirst = 4
	case "reserved":
		req.Reserved = nil
	case "pinned":
		req.Pinned, unknown = hideOne(t, "pinned", req.Pinned)
	}
	return req, unknown
}

// addressesOf lists what a pin may have, and what any key may.
func addressesOf(req HostRequest) (pinnable, usable []netip.Addr) {
	addr := req.Network.Addr()
	for i := range int64(sizeOf(req.Network)) {
		if !slices.ContainsFunc(req.Reserved, func(block netip.Prefix) bool { return block.Contains(addr) }) {
			if pinnable = append(pinnable, addr); req.SkipFirst <= i && i < int64(sizeOf(req.Network))-req.SkipLast {
				usable = append(usable, addr)
			}
		}
		addr = addr.Next()
	}
	return pinnable, usable
}

func modelHosts(req HostRequest, prior Ledger[netip.Addr]) map[string]netip.Addr {
	if req.SkipFirst+req.SkipLast >= int64(sizeOf(req.Network)) {
		return nil
	}
	pinnable, usable := addressesOf(req)
	result := map[string]netip.Addr{}
	take := func(key string, addr netip.Addr, from []netip.Addr) bool {
		if has(result, key) || !slices.Contains(from, addr) || slices.Contains(valuesOf(result), addr) {
			return false
		}
		result[key] = addr
		return true
	}
	for key, pin := range req.Pinned {
		if !take(key, pin, pinnable) {
			return nil
		}
	}
	keys := slices.Sorted(slices.Values(req.Keys))
	for _, key := range keys {
		was, exists := prior.Assigned[key]
		if exists && !has(result, key) && (req.Network.Contains(was) || req.Readdress != ReaddressAllowed) && !take(key, was, usable) {
			return nil
		}
	}

	candidates := slices.DeleteFunc(slices.Clone(usable), func(addr netip.Addr) bool {
		return slices.ContainsFunc(everHeld(prior), func(r Release[netip.Addr]) bool { return r.Value == addr })
	})
	for _, release := range prior.Released {
		candidates = append(candidates, release.Value)
	}
	for _, release := range slices.Backward(prior.Released) {
		if slices.Contains(keys, release.Key) {
			take(release.Key, release.Value, usable)
		}
	}
	for _, key := range keys {
		for _, addr := range candidates {
			take(key, addr, usable)
		}
		if !has(result, key) {
			return nil
		}
	}
	return result
}

func checkHosts(t *rapid.T, req HostRequest, prior Ledger[netip.Addr], next Outcome[netip.Addr]) {
	checkOneOwnerEach(t, req.Pinned, prior, next.Ledger)
	pinnable, usable := addressesOf(req)
	var moved []string
	for key, addr := range next.Assigned {
		if !slices.Contains(pinnable, addr) || !has(req.Pinned, key) && !slices.Contains(usable, addr) {
			t.Fatalf("%q may not have %s", key, addr)
		}
		if was, existed := prior.Assigned[key]; existed && addr != was && !has(req.Pinned, key) {
			if moved = append(moved, key); req.Readdress != ReaddressAllowed || req.Network.Contains(was) {
				t.Fatalf("%q moved, and nothing allows that", key)
			}
		}
	}
	checkWarnedOf(t, next.Warnings, moved)
}

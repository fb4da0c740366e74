package allocate

import (
	"maps"
	"math/big"
	"net/netip"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// Hosts reads the addresses of a host allocation.
var Hosts = ValueType[netip.Addr]{`{"dns":"10.0.0.53"}`, cidrs.ParseAddr, distinct[netip.Addr]}

// A HostRequest asks for single addresses of a network. Its keys differ, and neither skip is negative.
type HostRequest struct {
	// Network has no host bits set. If it is the zero value, it holds every address and skips none.
	Network             netip.Prefix
	Keys                []string
	Pinned              map[string]netip.Addr
	Reserved            []netip.Prefix
	SkipFirst, SkipLast int64
	Readdress           Readdress
}

// Listed implements Request.
func (req HostRequest) Listed() (string, []string) { return "keys", req.Keys }

// Pins implements Request.
func (req HostRequest) Pins() map[string]netip.Addr { return req.Pinned }

// CheckPins implements Request.
func (req HostRequest) CheckPins(faults *fault.List) { checkPinsDiffer(req.Pinned, faults) }

// MayMove implements Request.
func (HostRequest) MayMove(Ledger[netip.Addr], Unknown) []MoveReason { return nil }

// ReaddressArguments implements ranged.
func (req HostRequest) ReaddressArguments() (Readdress, []string) {
	return req.Readdress, []string{kinds.CIDRBlock}
}

// KeysOutOfRange implements ranged.
func (req HostRequest) KeysOutOfRange(prior Ledger[netip.Addr], unknown Unknown) keySet {
	outOfRange := keySet{}
	for key, was := range prior.Assigned {
		if unknown.has(kinds.CIDRBlock) || !req.holds(was) {
			outOfRange[key] = true
		}
	}
	return outOfRange
}

// OutOfRangeFault implements ranged.
func (req HostRequest) OutOfRangeFault(key string, was netip.Addr) *fault.Fault {
	return fault.At(fault.Root(kinds.CIDRBlock), "is %s, which does not hold %s, the address of %q. "+
		"Choose a network that does, move the key with a pin, or set allow_readdress = true to give it a new address.",
		req.Network, was, key)
}

func (req HostRequest) holds(addr netip.Addr) bool {
	return !req.Network.IsValid() || req.Network.Contains(addr)
}

// hostRun is one answer to a request, while it is being worked out.
type hostRun struct {
	HostRequest
	prior  Ledger[netip.Addr]
	faults *fault.List
	// first and last are the ends of what the skips leave of the network.
	first, last netip.Addr
	reserved    cidrs.Set
	assigned    map[string]netip.Addr
	owners      map[netip.Addr]string
}

// Allocate implements Request.
func (req HostRequest) Allocate(prior Ledger[netip.Addr], r *Report) Ledger[netip.Addr] {
	run := &hostRun{
		HostRequest: req,
		prior:       prior,
		faults:      r.faults,
		reserved:    cidrs.NewSet(req.Reserved),
		assigned:    make(map[string]netip.Addr, len(req.Keys)),
		owners:      make(map[netip.Addr]string, len(prior.Assigned)),
	}
	keys := slices.Sorted(slices.Values(req.Keys))
	if r.faults.Add(run.findEnds(keys)) {
		return prior
	}
	readdressed := run.keep(keys)
	run.pin()
	if r.faults.Any() {
		return prior
	}

	pool := newPool(prior, req.Pinned)
	usable := supply[netip.Addr]{all: run.eachUsable, has: run.isUsable, mayReturnTo: run.isUsable}
	if left := pool.giveOut(run.assigned, keys, usable); len(left) > 0 {
		f := fault.In("keys", "%s has no room for %s: no address from %s to %s is free.",
			req.Network, fault.Quoted(left), run.first, run.last)
		r.faults.Add(pool.explainVacated(f, run.assigned, usable).And("Widen cidr_block, " +
			"or skip or reserve fewer addresses."))
	}
	warnReaddressed(r, readdressed, prior.Assigned, run.assigned)
	return pool.ledger(run.assigned)
}

// findEnds finds the ends of what the skips leave, and requires that they leave something.
func (run *hostRun) findEnds(keys []string) *fault.Fault {
	if !run.Network.IsValid() {
		run.first = netip.IPv4Unspecified()
		run.last = cidrs.Last(netip.PrefixFrom(netip.IPv6Unspecified(), 0))
		return nil
	}
	size := cidrs.Size(run.Network)
	firstIndex := big.NewInt(run.SkipFirst)
	lastIndex := new(big.Int).Sub(size, big.NewInt(run.SkipLast+1))
	if firstIndex.Cmp(lastIndex) > 0 {
		whom := "any key"
		if len(keys) > 0 {
			whom = fault.Quoted(keys)
		}
		return fault.At(fault.Root(kinds.CIDRBlock), "is %s, and skip_first (%d) and skip_last (%d) leave none of its "+
			"addresses for %s. "+
			"Choose a larger network, or skip fewer: a /31 or /32 needs both at 0.",
			run.Network, run.SkipFirst, run.SkipLast, whom)
	}
	first, _ := cidrs.Subnet(run.Network, run.Network.Addr().BitLen(), firstIndex)
	last, _ := cidrs.Subnet(run.Network, run.Network.Addr().BitLen(), lastIndex)
	run.first = first.Addr()
	run.last = last.Addr()
	return nil
}

// keep leaves existing keys where they are. It gives those that allow_readdress moves instead.
func (run *hostRun) keep(keys []string) (readdressed []string) {
	for _, key := range keys {
		addr, exists := run.prior.Assigned[key]
		if !exists || has(run.Pinned, key) {
			continue
		}
		const orPin = "or pin the key: to that address to keep it, or to another to move it."
		switch block, isReserved := run.reserved.Holder(cidrs.Single(addr)); {
		case !run.holds(addr) && run.Readdress == ReaddressAllowed:
			readdressed = append(readdressed, key)
		case !run.holds(addr):
			run.faults.Add(run.OutOfRangeFault(key, addr))
		case isReserved:
			run.faults.Add(fault.At(fault.Root(kinds.Reserved), "has %s, which holds %s, the address of %q. "+
				"Reserve something else, or move the key with a pin.", block, addr, key))
		case addr.Less(run.first):
			run.faults.Add(fault.At(fault.Root("skip_first"), "is %d, which skips %s, the address of %q. "+
				"Only a pinned key may have a skipped address. Skip fewer, "+orPin, run.SkipFirst, addr, key))
		case run.last.Less(addr):
			run.faults.Add(fault.At(fault.Root("skip_last"), "is %d, which skips %s, the address of %q. "+
				"Only a pinned key may have a skipped address. Skip fewer, "+orPin, run.SkipLast, addr, key))
		default:
			run.assign(key, addr)
		}
	}
	return readdressed
}

func (run *hostRun) assign(key string, addr netip.Addr) {
	run.assigned[key] = addr
	run.owners[addr] = key
}

// pin gives each pinned key its address. A pin never takes one from another key.
func (run *hostRun) pin() {
	for _, key := range slices.Sorted(maps.Keys(run.Pinned)) {
		addr := run.Pinned[key]
		place := PinPlace(key)
		block, isReserved := run.reserved.Holder(cidrs.Single(addr))
		switch other, owned := run.owners[addr]; {
		case !run.holds(addr):
			run.faults.Add(fault.At(place, "is %s, which is outside the network, %s. "+
				"Pin an address inside it, or widen cidr_block.", addr, run.Network))
		case isReserved:
			run.faults.Add(fault.At(place, "is %s, which is in the reserved %s. "+
				"Pin another address, or drop the reservation.", addr, block))
		case owned:
			run.faults.Add(fault.At(place, "is %s, which is the address of %q. "+
				"Pin another address, or move %[2]q with a pin of its own.", addr, other))
		default:
			run.assign(key, addr)
		}
	}
}

// isUsable reports whether an unpinned key may have an address.
func (run *hostRun) isUsable(addr netip.Addr) bool {
	skipped := addr.Less(run.first) || run.last.Less(addr)
	return !skipped && !run.reserved.Holds(cidrs.Single(addr))
}

// eachUsable gives the usable addresses, lowest first. It passes a reserved block in one step, however large.
func (run *hostRun) eachUsable(yield func(netip.Addr) bool) {
	for addr := run.first; addr.IsValid() && !run.last.Less(addr); addr = addr.Next() {
		if block, isReserved := run.reserved.Holder(cidrs.Single(addr)); isReserved {
			addr = cidrs.Last(block)
		} else if !yield(addr) {
			return
		}
	}
}

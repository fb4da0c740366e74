package adopt

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// decoysFor gives a new allocation's keys values that it would accept, and that differ from the planned ones wherever
// there is a choice. Whatever changes in a plan that imports them follows the allocation.
func decoysFor(planned *plan.Object) map[string]string {
	decoys, pinned := maps.Clone(planned.Allocation.After), plan.Entries(planned.After, kinds.Pinned)
	free := slices.DeleteFunc(slices.Sorted(maps.Keys(decoys)), func(key string) bool { return pinned[key] != "" })
	switch planned.Allocation.Kind {
	case kinds.Zone:
		zones := plan.Texts(planned.After, kinds.Zones)
		for _, key := range free {
			if i := slices.Index(zones, decoys[key]); i >= 0 {
				decoys[key] = zones[(i+1)%len(zones)]
			}
		}
	case kinds.Number:
		shiftNumbers(planned, decoys, free)
	default:
		shiftBlocks(planned, decoys, free)
	}
	return decoys
}

// shiftNumbers moves each number up by one, or else down, which keeps their order.
func shiftNumbers(planned *plan.Object, decoys map[string]string, free []string) {
	number := func(texts ...string) int64 {
		n, _ := strconv.ParseInt(append(texts, "0")[0], 10, 64)
		return n
	}
	least, most := number(plan.Texts(planned.After, kinds.Min)...), number(plan.Texts(planned.After, kinds.Max)...)
	taken := map[int64]bool{}
	for _, text := range decoys {
		taken[number(text)] = true
	}
	slices.SortFunc(free, func(a, b string) int { return cmp.Compare(number(decoys[b]), number(decoys[a])) })
	for _, step := range []int64{1, -1} {
		free = slices.DeleteFunc(free, func(key string) bool {
			was := number(decoys[key])
			if isInRange := least <= was+step && was+step <= most; !isInRange || taken[was+step] {
				return false
			}
			taken[was], taken[was+step], decoys[key] = false, true, strconv.FormatInt(was+step, 10)
			return true
		})
		slices.Reverse(free)
	}
	if !slices.Contains(plan.Texts(planned.After, kinds.Ordered), "true") {
		rotate(decoys, free)
	}
}

// shiftBlocks passes the blocks of each size round, and finds a free one for a key that alone has its size. A host's
// address is a block of one.
func shiftBlocks(planned *plan.Object, decoys map[string]string, free []string) {
	var taken cidrs.Space[bool]
	for _, text := range slices.AppendSeq(plan.Texts(planned.After, kinds.Reserved), maps.Values(decoys)) {
		if block, ok := asBlock(text); ok {
			taken.Set(block, true)
		}
	}
	bySize := map[int][]string{}
	for _, key := range free {
		block, _ := asBlock(decoys[key])
		bySize[block.Bits()] = append(bySize[block.Bits()], key)
	}
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		if keys := bySize[size]; len(keys) > 1 {
			rotate(decoys, keys)
		} else if block, ok := freeBlock(&taken, rangesOf(planned), decoys[keys[0]]); ok {
			taken.Set(block, true)
			if decoys[keys[0]] = block.String(); planned.Allocation.Kind == kinds.Host {
				decoys[keys[0]] = block.Addr().String()
			}
		}
	}
}

// freeBlock finds a block of the same size as another. It prefers a later one: a network's first addresses are kept back.
func freeBlock(taken *cidrs.Space[bool], ranges []netip.Prefix, text string) (found netip.Prefix, ok bool) {
	like, valid := asBlock(text)
	if !valid {
		return found, false
	}
	for _, within := range ranges {
		for piece, isTaken := range taken.Blocks(within) {
			if isTaken || piece.Bits() > like.Bits() {
				continue
			}
			if found, ok = cidrs.Resize(piece, like.Bits()), true; found.Addr().Compare(like.Addr()) > 0 {
				return found, true
			}
		}
	}
	return found, ok
}

func rotate(decoys map[string]string, keys []string) {
	for i := 1; i < len(keys); i++ {
		decoys[keys[i-1]], decoys[keys[i]] = decoys[keys[i]], decoys[keys[i-1]]
	}
}

func asBlock(text string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return cidrs.Single(addr), true
	}
	block, err := netip.ParsePrefix(text)
	return block.Masked(), err == nil
}

// rangesOf gives the networks that an allocation cuts up.
func rangesOf(planned *plan.Object) []netip.Prefix {
	var ranges []netip.Prefix
	for _, name := range planned.Allocation.Kind.Networks {
		for _, text := range plan.Texts(planned.After, name) {
			if block, ok := asBlock(text); ok {
				ranges = append(ranges, block)
			}
		}
	}
	return ranges
}

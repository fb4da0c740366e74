package match

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// marksFor gives a new allocation's keys values that it would accept, and that differ from the planned ones wherever
// there is a choice. Whatever changes in a plan that imports them follows the allocation.
func marksFor(planned *plan.Object) map[string]string {
	marks, pinned := maps.Clone(planned.Allocation.After), plan.Entries(planned.After, "pinned")
	free := slices.DeleteFunc(sortedKeys(marks), func(key string) bool { return pinned[key] != "" })
	switch planned.Allocation.Kind {
	case plan.Zones:
		zones := plan.Texts(planned.After, "zones")
		for _, key := range free {
			if i := slices.Index(zones, marks[key]); i >= 0 {
				marks[key] = zones[(i+1)%len(zones)]
			}
		}
	case plan.Numbers:
		markNumbers(planned, marks, free)
	default:
		markBlocks(planned, marks, free)
	}
	return marks
}

// markNumbers moves each number up by one, or else down, which keeps their order.
func markNumbers(planned *plan.Object, marks map[string]string, free []string) {
	number := func(texts ...string) int64 {
		n, _ := strconv.ParseInt(append(texts, "0")[0], 10, 64)
		return n
	}
	least, most := number(plan.Texts(planned.After, "min")...), number(plan.Texts(planned.After, "max")...)
	taken := map[int64]bool{}
	for _, text := range marks {
		taken[number(text)] = true
	}
	slices.SortFunc(free, func(a, b string) int { return cmp.Compare(number(marks[b]), number(marks[a])) })
	for _, step := range []int64{1, -1} {
		free = slices.DeleteFunc(free, func(key string) bool {
			was := number(marks[key])
			if was+step < least || was+step > most || taken[was+step] {
				return false
			}
			taken[was], taken[was+step], marks[key] = false, true, strconv.FormatInt(was+step, 10)
			return true
		})
		slices.Reverse(free)
	}
	if !slices.Contains(plan.Texts(planned.After, "ordered"), "true") {
		rotate(marks, free)
	}
}

// markBlocks passes the blocks of each size round, and finds a free one for a key that alone has its size. A host's
// address is a block of one.
func markBlocks(planned *plan.Object, marks map[string]string, free []string) {
	var taken cidrs.Space[bool]
	for _, text := range slices.AppendSeq(plan.Texts(planned.After, "reserved"), maps.Values(marks)) {
		if block, ok := asBlock(text); ok {
			taken.Set(block, true)
		}
	}
	bySize := map[int][]string{}
	for _, key := range free {
		block, _ := asBlock(marks[key])
		bySize[block.Bits()] = append(bySize[block.Bits()], key)
	}
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		if keys := bySize[size]; len(keys) > 1 {
			rotate(marks, keys)
		} else if block, ok := freeBlock(&taken, rangesOf(planned), marks[keys[0]]); ok {
			taken.Set(block, true)
			if marks[keys[0]] = block.String(); planned.Allocation.Kind == plan.Hosts {
				marks[keys[0]] = block.Addr().String()
			}
		}
	}
}

// freeBlock finds a block of the same size as another. It prefers a later one: a network's first addresses are kept back.
func freeBlock(taken *cidrs.Space[bool], ranges []netip.Prefix, text string) (found netip.Prefix, ok bool) {
	like, valid := asBlock(text)
	for _, within := range ranges {
		for piece, isTaken := range taken.Blocks(within) {
			if !valid || isTaken || piece.Bits() > like.Bits() {
				continue
			}
			if found, ok = cidrs.Resize(piece, like.Bits()), true; found.Addr().Compare(like.Addr()) > 0 {
				return found, true
			}
		}
	}
	return found, ok
}

func rotate(marks map[string]string, keys []string) {
	for i := 1; i < len(keys); i++ {
		marks[keys[i-1]], marks[keys[i]] = marks[keys[i]], marks[keys[i-1]]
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
	for _, name := range []string{"base_cidr_block", "secondary_cidr_blocks", "cidr_block"} {
		for _, text := range plan.Texts(planned.After, name) {
			if block, ok := asBlock(text); ok {
				ranges = append(ranges, block)
			}
		}
	}
	return ranges
}

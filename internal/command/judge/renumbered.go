package judge

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"sync"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

const allocate = "Take the values from a stablekeys_subnet_allocation, host_allocation or number_allocation, " +
	"and have stablekeys moves start it from today's."

// renumbered finds the instances that are replaced because numbers or blocks pass among them, as they do when they
// come from the order of the keys.
func renumbered(r *review) []Finding {
	allocated := map[string]bool{}
	for _, o := range r.Facts.Objects {
		if o.Allocation != nil {
			for _, text := range o.Allocation.After {
				allocated[text] = true
			}
		}
	}
	inModule := r.peersBy(func(o *facts.Object) string { return o.Address.Module().String() + "." + o.Address.Resource().Block() })
	inBlock := r.peersBy(func(o *facts.Object) string { return o.Address.Block() })
	// One resource's blocks often start where another's end.
	ofType := r.peersBy((*facts.Object).Type)

	var found []Finding
	for _, o := range r.Facts.Objects {
		gets, loses := forcingChanges(o)
		if slices.ContainsFunc(gets, func(leaf plan.Leaf) bool { return allocated[leaf.Text] }) {
			continue
		}
		for _, leaf := range slices.Concat(gets, loses) {
			var other *facts.Object
			switch v := leaf.PlacedText(); {
			case isNetwork(v.Text):
				other = cmp.Or(inModule(o).partner(o, v), inBlock(o).partner(o, v), ofType(o).partner(o, v))
			case isWholeNumber(v.Text):
				other = cmp.Or(inModule(o).reordered(o, v), inBlock(o).reordered(o, v))
			}
			if other != nil {
				problem := fmt.Sprintf("is replaced, %s %s: its block or number comes from a position", direction(has(gets, leaf.PlacedText())), other.Name)
				found = append(found, newFinding(Renumbered, o, other.Name, problem, allocate))
				break
			}
		}
	}
	return found
}

func direction(receives bool) string {
	if receives {
		return "to become what is now"
	}
	return "and what it is now becomes"
}

// peers are some objects among which values may pass.
type peers struct {
	holders
	// isReordered remembers the answer for each value on a chain that has been followed.
	isReordered map[plan.PlacedText]bool
}

// peersBy gives a function that finds an object's peers, which have the same name. It reads them when first asked.
func (r *review) peersBy(nameOf func(*facts.Object) string) func(*facts.Object) peers {
	members := sync.OnceValue(func() map[string][]*facts.Object { return group.By(r.Facts.Objects, nameOf) })
	byName := map[string]peers{}
	return func(o *facts.Object) peers {
		name := nameOf(o)
		if _, read := byName[name]; !read {
			byName[name] = peers{holdersIn(members()[name]), map[plan.PlacedText]bool{}}
		}
		return byName[name]
	}
}

// partner gives the object that a value passes from or to, if it passes.
func (p peers) partner(o *facts.Object, v plan.PlacedText) *facts.Object {
	switch from, to, ok := p.passage(v); {
	case !ok:
		return nil
	case from == o:
		return to
	default:
		return from
	}
}

// reordered is partner for a number that passes because a key comes or goes, or the order changes. The chain of those
// that take each other's number then ends in an object that is created or deleted, or is closed.
//
// If prod goes from version 7 to 8 and staging from 8 to 9, it ends in neither.
func (p peers) reordered(o *facts.Object, v plan.PlacedText) *facts.Object {
	if _, cached := p.isReordered[v]; !cached {
		chain, answer := p.chainOf(v)
		for _, link := range chain {
			p.isReordered[link] = answer
		}
	}
	if !p.isReordered[v] {
		return nil
	}
	return p.partner(o, v)
}

// chainOf follows the passages at one place in both directions from a value.
func (p peers) chainOf(start plan.PlacedText) (chain []plan.PlacedText, isReordered bool) {
	chain = []plan.PlacedText{start}
	seen, members := map[plan.PlacedText]bool{start: true}, map[*facts.Object]bool{}
	passages := 0
	for i := 0; i < len(chain); i++ {
		from, to, ok := p.passage(chain[i])
		if !ok {
			continue
		}
		passages++
		if !from.Stays() || !to.Stays() {
			isReordered = true
		}
		members[from], members[to] = true, true
		for _, leaf := range slices.Concat(from.After, to.Before) {
			if next := leaf.PlacedText(); next.Place == start.Place && !seen[next] {
				seen[next], chain = true, append(chain, next)
			}
		}
	}
	isClosed := passages > 0 && passages >= len(members)
	return chain, isReordered || isClosed
}

func isNetwork(text string) bool {
	_, notBlock := netip.ParsePrefix(text)
	_, notAddress := netip.ParseAddr(text)
	return notBlock == nil || notAddress == nil
}

func isWholeNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

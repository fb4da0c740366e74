package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// matchModules lets an object go with its module's instance, if all that is kept of that instance goes to one other,
// which gets nothing else. Unlike two resources that only share an index, a module's instance is one thing.
func (p *pairing) matchModules() {
	type destination struct {
		module moves.Address
		split  bool
	}
	goesTo, comesFrom := map[string]destination{}, map[string]destination{}
	note := func(table map[string]destination, from, to moves.Address) {
		for depth := 1; depth < len(from); depth++ {
			name, there := from[:depth].String(), to[:min(depth, len(to)-1)]
			earlier, seen := table[name]
			table[name] = destination{there, earlier.split || len(from) != len(to) || seen && !slices.Equal(earlier.module, there)}
		}
	}
	for old, heir := range p.kept() {
		note(goesTo, old.Address, heir.Address)
		note(comesFrom, heir.Address, old.Address)
	}
	var found []proposal
	for _, old := range p.leftovers(doomed) {
		for depth := len(old.Address) - 1; depth > 0; depth-- {
			to, seen := goesTo[old.Address[:depth].String()]
			if !seen {
				continue
			}
			heir := p.byName[slices.Concat(to.module, old.Address[depth:]).String()]
			goesAsOne := !to.split && !comesFrom[to.module.String()].split
			if goesAsOne && p.isFree(old, heir) && !p.contradicts(old, heir) && p.allows(old, heir) {
				found = append(found, proposal{pair{old, heir}, reason{byModule, "goes with the rest of its module"}})
			}
			break
		}
	}
	p.accept(found)
}

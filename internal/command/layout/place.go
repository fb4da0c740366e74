package layout

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// holder gives the depth of the innermost local module that holds both ends of a draft, and whether the draft is true
// of every state.
func (a *Arranger) holder(d *draft) (depth int, isShared bool) {
	for depth+1 < min(len(d.From), len(d.To)) && d.From[depth] == d.To[depth] {
		if m := a.config.Modules[d.From[:depth+1].Block()]; m == nil || !m.IsLocal {
			break
		}
		depth++
	}
	// A block that leads into another of the same module joins two pasts, which a third state may both have.
	if d.isOfOneState || d.chainDepth <= depth {
		return depth, false
	}
	return depth, d.isRenamed || isReadable(d.From[depth:], d.goal[depth:])
}

// isReadable reports whether a move can be read off its two addresses. One from db to db["dev"] cannot: that key came
// from a value, which another state does not share. Nor can the way back, which picks one instance of several.
func isReadable(from, to moves.Address) bool {
	dropsKey := len(to.Keys()) < len(from.Keys())
	return spellsKeysOf(from, to) && (!dropsKey || spellsKeysOf(to, from))
}

// spellsKeysOf reports whether an address has each key of another, as a key of its own or token by token.
func spellsKeysOf(address, other moves.Address) bool {
	var tokens []string
	for _, step := range address {
		tokens = slices.Concat(tokens, identity.Tokens(step.Name), identity.Tokens(step.Key))
	}
	for _, key := range other.Keys() {
		isRespelt := func(own string) bool { return identity.Spelling(own) == identity.Spelling(key) }
		wanted := identity.Tokens(key)
		isSpelt := len(wanted) > 0 && identity.Among(wanted, tokens)
		if !isSpelt && !slices.ContainsFunc(address.Keys(), isRespelt) {
			return false
		}
	}
	return true
}

// A spot is an address as the module in a folder counts it.
type spot struct{ folder, address string }

// A usage has, for each spot, the instances of its module in which something is there.
type usage map[spot]map[string]bool

// note records an address in each local module on the way to it, from a depth on. A resource or a call is in use
// wherever one of its instances is.
func (a *Arranger) note(u usage, address moves.Address, depth int) {
	for ; depth < len(address); depth++ {
		m := a.config.Modules[address[:depth].Block()]
		if m == nil || !m.IsLocal {
			return
		}
		instance, inner := address[:depth].String(), address[depth:]
		spellings := []string{inner.String()}
		for i := range inner {
			spellings = append(spellings, inner[:i+1].Whole().String())
		}
		for _, spelling := range spellings {
			at := spot{m.Folder, spelling}
			if u[at] == nil {
				u[at] = map[string]bool{}
			}
			u[at][instance] = true
		}
	}
}

// place gives each draft its file. A block in a module's folder holds in every instance of every call of that folder,
// so it goes there only if no other instance has a use for either of its ends. Otherwise it goes in the root.
func (a *Arranger) place(drafts []*draft) []Block {
	type inFolder struct{ from, to spot }
	candidates, callers := make([]Block, len(drafts)), map[inFolder]map[string]bool{}
	keyOf := func(b Block) inFolder {
		return inFolder{spot{b.Folder, b.From.String()}, spot{b.Folder, b.To.String()}}
	}
	for i, d := range drafts {
		candidates[i] = Block{Statement: d.Statement, Moves: slices.Clone(d.moves)}
		if depth, isShared := a.holder(d); isShared {
			b := &candidates[i]
			b.Folder, b.From, b.To = a.config.Modules[d.From[:depth].Block()].Folder, d.From[depth:], d.To[depth:]
			if callers[keyOf(*b)] == nil {
				callers[keyOf(*b)] = map[string]bool{}
			}
			callers[keyOf(*b)][d.From[:depth].String()] = true
		}
	}

	origins, destinations := a.usages(drafts)
	var placed []Block
	indexes := map[inFolder]int{}
	for i, b := range candidates {
		key := keyOf(b)
		index, isPlaced := indexes[key]
		switch {
		case b.Folder == "" || b.Folder == ".":
			placed = append(placed, b)
		case isPlaced:
			placed[index].Moves = append(placed[index].Moves, b.Moves...)
		case isWithin(origins[key.from], callers[key]) && isWithin(destinations[key.to], callers[key]):
			indexes[key], placed = len(placed), append(placed, b)
		default:
			placed = append(placed, Block{Statement: drafts[i].Statement, Folder: ".", Moves: b.Moves})
		}
	}
	return placed
}

// usages gives the spots from which a block would take something, and those at which a block arrives.
func (a *Arranger) usages(drafts []*draft) (origins, destinations usage) {
	origins, destinations = usage{}, usage{}
	for _, o := range a.objects {
		a.note(origins, o.Address, 1)
	}
	for _, d := range drafts {
		a.note(destinations, d.To, 1)
	}
	// An older block that reaches into one call of a folder would be ambiguous beside the same in the folder itself.
	for _, older := range a.config.History.All() {
		depth := len(older.Module)
		a.note(origins, slices.Concat(older.Module, older.From), depth+1)
		a.note(destinations, slices.Concat(older.Module, older.To), depth+1)
	}
	return origins, destinations
}

func isWithin(some, all map[string]bool) bool {
	for each := range some {
		if !all[each] {
			return false
		}
	}
	return true
}

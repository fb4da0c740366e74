package layout

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// holdingModule gives the depth of the innermost local module that holds both ends of a draft, and whether the draft is
// true of every state.
func (a *Arranger) holdingModule(d *draft) (depth int, isShared bool) {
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
	return depth, d.isRenamed || isReadable(d.From[depth:], d.To[depth:])
}

// isReadable reports whether a move can be read off its two addresses. One from db to db["dev"] cannot: that key came
// from a value, which another state does not share. Nor can the way back, which picks one instance of several.
func isReadable(from, to moves.Address) bool {
	if dropsKey := len(to.Keys()) < len(from.Keys()); dropsKey && !spellsKeysOf(to, from) {
		return false
	}
	return spellsKeysOf(from, to)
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

// A localAddress is an address as the module in a folder counts it.
type localAddress struct{ folder, address string }

// A usage has, for each thing in a module's folder, the addresses of the module's instances that use it.
type usage[K comparable] map[K]map[string]bool

func (u usage[K]) add(thing K, instance string) {
	if u[thing] == nil {
		u[thing] = map[string]bool{}
	}
	u[thing][instance] = true
}

// note records an address in each local module on the way to it, from a depth on. A resource or a call is in use
// wherever one of its instances is.
func (a *Arranger) note(u usage[localAddress], address moves.Address, depth int) {
	for ; depth < len(address); depth++ {
		m := a.config.Modules[address[:depth].Block()]
		if m == nil || !m.IsLocal {
			return
		}
		instance, inner := address[:depth].String(), address[depth:]
		u.add(localAddress{m.Folder, inner.String()}, instance)
		for i := range inner {
			u.add(localAddress{m.Folder, inner[:i+1].Whole().String()}, instance)
		}
	}
}

// A candidate is a shared block as its module would hold it.
type candidate struct{ from, to localAddress }

// assignFiles gives each draft its file.
func (a *Arranger) assignFiles(drafts []*draft) []Block {
	inner, uses := make([]Block, len(drafts)), a.uses(drafts)
	for i, d := range drafts {
		inner[i] = Block{Statement: d.Statement, Moves: slices.Clone(d.moves)}
		if depth, isShared := a.holdingModule(d); isShared {
			b := &inner[i]
			b.Folder, b.From, b.To = a.config.Modules[d.From[:depth].Block()].Folder, d.From[depth:], d.To[depth:]
			uses.callers.add(b.candidate(), d.From[:depth].String())
			a.note(uses.sharedOrigins, d.From, 1)
		}
	}

	var placed []Block
	indexes := map[candidate]int{}
	for i, b := range inner {
		index, isPlaced := indexes[b.candidate()]
		switch {
		case b.Folder == "" || b.Folder == ".":
			placed = append(placed, b)
		case isPlaced:
			placed[index].Moves = append(placed[index].Moves, b.Moves...)
		case uses.holdsForEveryCall(b):
			indexes[b.candidate()], placed = len(placed), append(placed, b)
		default:
			placed = append(placed, Block{Statement: drafts[i].Statement, Folder: ".", Moves: b.Moves})
		}
	}
	return placed
}

func (b Block) candidate() candidate {
	return candidate{localAddress{b.Folder, b.From.String()}, localAddress{b.Folder, b.To.String()}}
}

// uses is what the instances of the local modules do with their addresses.
type uses struct {
	// callers has the instances that need each candidate.
	callers usage[candidate]
	// prior has the objects in the state. origins has those in the configuration too, and where older blocks start.
	prior, origins usage[localAddress]
	// destinations has where any block ends, and sharedOrigins where a new shared one starts.
	destinations, sharedOrigins usage[localAddress]
}

func (a *Arranger) uses(drafts []*draft) uses {
	u := uses{usage[candidate]{}, usage[localAddress]{}, usage[localAddress]{}, usage[localAddress]{}, usage[localAddress]{}}
	for _, o := range a.objects {
		a.note(u.origins, o.Address, 1)
		if o.Action != plan.Create {
			a.note(u.prior, o.Address, 1)
		}
	}
	for _, d := range drafts {
		a.note(u.destinations, d.To, 1)
	}
	// An older block that reaches into one call of a folder would be ambiguous beside the same in the folder itself.
	for _, older := range a.config.History.All() {
		depth := len(older.Module)
		a.note(u.origins, slices.Concat(older.Module, older.From), depth+1)
		a.note(u.destinations, slices.Concat(older.Module, older.To), depth+1)
	}
	return u
}

// holdsForEveryCall reports whether a block may go in its module's folder, where it acts in every instance of every
// call.
func (u uses) holdsForEveryCall(b Block) bool {
	c, block := b.candidate(), localAddress{b.Folder, b.From.Whole().String()}
	endsAreFree := isWithin(u.origins[c.from], u.callers[c]) && isWithin(u.destinations[c.to], u.callers[c])
	// A call that changes none of this block's keys shows that the change comes from a caller, and not from the module.
	// Only a call that has the block can change it, so it is enough to count.
	allCallsChange := len(u.prior[block]) <= len(u.sharedOrigins[block])
	return endsAreFree && allCallsChange
}

func isWithin(some, all map[string]bool) bool {
	for each := range some {
		if !all[each] {
			return false
		}
	}
	return true
}

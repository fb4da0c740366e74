package identity

import "github.com/stablekeys/terraform-provider-stablekeys/internal/moves"

// A Reader gives the identities of one plan's addresses.
type Reader struct {
	// blocks has each block in each instance of its module. One that goes from count to for_each is there twice.
	blocks map[blockInModule]*block
	labels map[string][]string
}

type blockInModule struct {
	parent    *block
	parentKey string
	// step has no key.
	step moves.Step
}

// The sides of a plan.
const (
	prior = iota
	planned
)

type block struct {
	repeat moves.Repeat
	sides  [2]side
	keys   [2]map[string]key
}

// NewReader reads all addresses of a plan: those in the state, and those in the configuration.
func NewReader(inState, inConfiguration []moves.Address) *Reader {
	r := &Reader{blocks: map[blockInModule]*block{}, labels: map[string][]string{}}
	for which, addresses := range [][]moves.Address{prior: inState, planned: inConfiguration} {
		for _, address := range addresses {
			for depth, b := range r.blocksOf(address) {
				if text := address[depth].Key; b.sides[which][text] == nil {
					b.sides[which][text] = Tokens(text)
				}
			}
		}
	}
	for _, b := range r.blocks {
		b.keys[prior] = readKeys(b.repeat, b.sides[prior], b.sides[planned])
		b.keys[planned] = readKeys(b.repeat, b.sides[planned], b.sides[prior])
	}
	return r
}

// blocksOf gives the block of each step of an address.
func (r *Reader) blocksOf(address moves.Address) []*block {
	path := make([]*block, len(address))
	var at blockInModule
	for depth, step := range address {
		at.step = moves.Step{Kind: step.Kind, Name: step.Name, Repeat: step.Repeat}
		if path[depth] = r.blocks[at]; path[depth] == nil {
			path[depth] = &block{repeat: step.Repeat, sides: [2]side{{}, {}}}
			r.blocks[at] = path[depth]
		}
		at = blockInModule{parent: path[depth], parentKey: step.Key}
	}
	return path
}

// Prior gives the identity of an address in the state.
func (r *Reader) Prior(address moves.Address) *Identity { return r.identity(address, prior) }

// Planned gives the identity of an address in the configuration.
func (r *Reader) Planned(address moves.Address) *Identity { return r.identity(address, planned) }

func (r *Reader) identity(address moves.Address, which int) *Identity {
	keys := make([]key, len(address))
	var labels []string
	for depth, b := range r.blocksOf(address) {
		step := address[depth]
		keys[depth] = b.keys[which][step.Key]
		if r.labels[step.Name] == nil {
			r.labels[step.Name] = Tokens(step.Name)
		}
		labels = append(labels, r.labels[step.Name]...)
	}
	return newIdentity(address, keys, labels)
}

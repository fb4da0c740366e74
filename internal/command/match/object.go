package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// An object is an instance of the first plan. It has an old side if it is in the state, and a new side if it is
// in the configuration.
type object struct {
	*plan.Object
	id    int
	block string
	// positions says of each step whether its key is a position, and not a name that someone chose.
	positions []bool
	// keys has the words of all keys, but for the 0 of a count of one. chosen has those of the chosen keys.
	keys, chosen []string
	// told has the addresses that --rename could make of a doomed object's, the likeliest first.
	told []variant
	// said has the words of the address, as it is and as it is told.
	said []string

	// held is the old side, and terms the new side, by place.
	held  map[string][]held
	terms map[string][]term
	// follows has the leaves that follow a new allocation, by path.
	follows map[string]*following
}

func doomed(o *object) bool  { return o.Action == plan.Delete }
func arrival(o *object) bool { return o.Action == plan.Create }

func (o *object) isOld() bool { return o.Stays() || doomed(o) }
func (o *object) isNew() bool { return o.Stays() || arrival(o) }

func (o *object) resourceName() string { return o.Address.Resource().Name }

func (o *object) positional() bool { return slices.Contains(o.positions, true) }

func newObjects(planned []*plan.Object, renames []*rename) []*object {
	repeats := repeatsOf(planned)
	objects := make([]*object, len(planned))
	for i, each := range planned {
		o := &object{Object: each, id: i, block: each.Address.Block(), said: addressWords(each.Address)}
		for depth, step := range each.Address {
			o.addKey(step, repeats[i][depth])
		}
		if doomed(o) {
			o.told = variants(o.Address, renames)
		}
		for _, v := range o.told {
			o.said = append(o.said, addressWords(v.address)...)
		}
		objects[i] = o
	}
	return objects
}

func (o *object) addKey(step moves.Step, r *repeat) {
	keys, all := r.new, words.Of(step.Key)
	if doomed(o) {
		keys = r.old
	}
	chosen := all
	switch {
	case step.Repeat == moves.Count || step.Repeat == moves.ForEach && keys.areIndexes():
		chosen = nil
		if len(keys.all) == 1 && step.Key == "0" {
			all = nil
		}
	case doomed(o) && r.dropsIndexes():
		chosen = all[:len(all)-1]
	}
	o.positions = append(o.positions, len(chosen) < len(words.Of(step.Key)))
	o.keys, o.chosen = append(o.keys, all...), append(o.chosen, chosen...)
}

func keyWords(address moves.Address) []string {
	var all []string
	for _, step := range address {
		all = append(all, words.Of(step.Key)...)
	}
	return all
}

func names(address moves.Address) []string {
	all := make([]string, len(address))
	for i, step := range address {
		all[i] = step.Name
	}
	return all
}

func wordsOfAll(texts []string) []string { return words.Of(words.Join(texts)) }

func addressWords(address moves.Address) []string {
	return append(wordsOfAll(names(address)), keyWords(address)...)
}

// siblingTags gives what an object has in common with the instances of other resources that stand for the same
// thing: its keys, or if it has none, the names in its address.
func (o *object) siblingTags() []string {
	if keys := keyWords(o.Address); len(keys) > 0 {
		return []string{"[" + words.Join(keys)}
	}
	return names(o.Address)
}

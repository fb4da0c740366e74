package match

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A world is all that the rounds so far have shown.
type world struct {
	// objects are those of the first plan.
	objects []*object
	byName  map[string]*object
	// types has the objects of each type that has both a doomed object and an arrival.
	types [][]*object
	// blocks counts the instances of each block.
	blocks map[string]census
	// siblings has the doomed objects and the arrivals by each of their tags.
	siblings map[string][]*object
	rounds   []*view
	renames  []*rename

	generated map[attribute]bool
	owners    map[string]owner
	// forces says of each attribute that has been seen to change whether that replaces the object.
	forces map[attribute]bool
	// banned has the pairs that a plan has disproved, each with what that plan had at the new address.
	banned map[pair]*plan.Object
}

type census struct{ old, new int }

type attribute struct{ resourceType, name string }

type pair struct{ old, new *object }

// A view is a round, with its objects by name.
type view struct {
	Round
	index  int
	byName map[string]*plan.Object
	// movedTo has the new address of each object that the trial moves, and movedFrom the reverse.
	movedTo, movedFrom map[*object]*object
	// trusted says that no value in the plan comes from a wrong guess.
	trusted bool
}

func newWorld(rounds []Round, arguments []string) (*world, error) {
	renames, err := parseRenames(arguments, rounds[0].Plan)
	if err != nil {
		return nil, err
	}
	w := worldOf(rounds, renames)
	if err := w.checkRenamesCanApply(); err != nil {
		return nil, err
	}
	return w, w.checkTold(rounds)
}

func worldOf(rounds []Round, renames []*rename) *world {
	w := &world{
		objects:  newObjects(rounds[0].Plan.Objects, renames),
		byName:   map[string]*object{},
		blocks:   map[string]census{},
		siblings: map[string][]*object{},
		renames:  renames,
		banned:   map[pair]*plan.Object{},
	}
	byType := map[string][]*object{}
	for _, o := range w.objects {
		w.byName[o.Name] = o
		byType[o.Type()] = append(byType[o.Type()], o)
		count := w.blocks[o.block]
		if o.isOld() {
			count.old++
		}
		if o.isNew() {
			count.new++
		}
		w.blocks[o.block] = count
		if doomed(o) || arrival(o) {
			for _, tag := range o.siblingTags() {
				w.siblings[tag] = append(w.siblings[tag], o)
			}
		}
	}
	for _, name := range sortedKeys(byType) {
		if all := byType[name]; slices.ContainsFunc(all, doomed) && slices.ContainsFunc(all, arrival) {
			w.types = append(w.types, all)
		}
	}
	for i, round := range rounds {
		w.rounds = append(w.rounds, w.newView(i, round))
	}
	w.readOwners()
	w.readForces()
	w.readFollowers()
	w.readTerms()
	return w
}

func (w *world) newView(index int, round Round) *view {
	v := &view{Round: round, index: index, trusted: !round.Trial.IsProbe()}
	if round.Plan == nil {
		return v
	}
	v.byName = make(map[string]*plan.Object, len(round.Plan.Objects))
	v.movedTo = map[*object]*object{}
	v.movedFrom = map[*object]*object{}
	for _, o := range round.Plan.Objects {
		v.byName[o.Name] = o
	}
	for _, move := range round.Trial.Moves {
		if from, to := w.byName[move.From.String()], w.byName[move.To.String()]; from != nil && to != nil && doomed(from) {
			v.movedTo[from], v.movedFrom[to] = to, from
		}
	}
	return v
}

// informative reports whether a round has a plan whose allocations hold no marks.
func (v *view) informative() bool { return v.Plan != nil && len(v.Trial.marked) == 0 }

// roundOf finds the round that had the same blocks as a trial. A probe that failed does not count: the same blocks
// are then tried once more as what they are, and that failure is the user's to see.
func (w *world) roundOf(trial Trial) *view {
	for _, v := range w.rounds {
		if v.Trial.Equal(trial.Set) && len(v.Trial.marked) == 0 && (v.Plan != nil || !v.Trial.IsProbe()) {
			return v
		}
	}
	return nil
}

// related reports whether an object may have gone from one block to another: they have the same name, or one of
// them has come or gone.
func (w *world) related(old, heir *object) bool {
	return old.resourceName() == heir.resourceName() || w.blocks[old.block].new == 0 || w.blocks[heir.block].old == 0
}

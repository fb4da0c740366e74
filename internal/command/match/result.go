package match

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A Result is what to write, and what is left for the user. It holds no value but those of allocations.
type Result struct {
	blocks.Set
	// Doubts are objects that leave a position, and may be one of several arrivals.
	Doubts []Question
	// Handovers are objects whose name leaves while another arrives. They are destroyed unless the user says otherwise.
	Handovers []Question
	// Unsettled are the allocations whose live values could not be found, or may not be written.
	Unsettled []Note
	// Destroyed is what the next plan will destroy or replace.
	Destroyed []Note
	// Plans counts the plans that it took.
	Plans int
	// Last is the plan with the blocks.
	Last *plan.Plan
}

// A Question is a doomed object and the arrivals that it may be.
type Question struct {
	Address string  `json:"address"`
	Offers  []Offer `json:"candidates"`
	More    bool    `json:"more_candidates"`
}

// An Offer is an arrival, and the flag that would move an object there.
type Offer struct {
	To   string `json:"to"`
	Flag string `json:"flag"`
}

// A Note says something of an object.
type Note struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
}

func (p *pairing) result(trial Trial, last *view, doubts []doubt, unsettled map[*object]string) (*Result, error) {
	if err := p.checkRenamesUsed(); err != nil {
		return nil, err
	}
	for old, heir := range p.moved() {
		if crossesProviders(old, heir) {
			return nil, fmt.Errorf("%s is %s, but it was made through %s, and the new block uses %s. "+
				"A move across provider aliases plans as no change, "+
				"and then looks for the object in the wrong region or account.\n"+
				"Give the new block the provider that the object has. If it is meant to be made anew, "+
				"apply that in a change of its own",
				old.Name, heir.Name, old.OldProvider, heir.Provider)
		}
	}
	r := &Result{
		Set: trial.Set, Last: last.Plan, Plans: len(p.rounds),
		Doubts: questions(doubts), Handovers: questions(p.handovers(doubts)), Destroyed: p.destroyed(last),
	}
	p.checkReaders(last, unsettled)
	p.checkSecretKeys(unsettled)
	for _, o := range p.objects {
		if unsettled[o] != "" {
			r.Unsettled = append(r.Unsettled, Note{o.Name, unsettled[o]})
		}
	}
	return r, nil
}

func crossesProviders(old, heir *object) bool {
	return old.OldProvider != "" && heir.Provider != "" && old.OldProvider != heir.Provider
}

func (p *pairing) pairs() []blocks.Move {
	var all []blocks.Move
	touched := map[string]bool{}
	for old, heir := range p.moved() {
		all = append(all, blocks.Move{
			From: old.Address, To: heir.Address, Reason: p.reasons[old.id].text,
			Positional: p.holdsForThisState(old, heir), Renamed: p.reasons[old.id].rule == byRename,
		})
		touched[old.block], touched[heir.block] = true, true
	}
	// The engine moves x to x[0] and back by itself, but only while no block mentions x.
	for _, o := range p.objects {
		if o.Previous != nil && o.Stays() && touched[o.block] && isImplied(o.Previous, o.Address) {
			all = append(all, blocks.Move{From: o.Previous, To: o.Address, Reason: "same name", Positional: true, Implied: true})
		}
	}
	return all
}

func isImplied(from, to moves.Address) bool {
	was, is := from.Resource(), to.Resource()
	sameBlock := slices.Equal(from.Module(), to.Module()) && was.Block() == is.Block()
	return sameBlock && was.Key+is.Key == "0" && was.Repeat != moves.ForEach && is.Repeat != moves.ForEach
}

// holdsForThisState reports whether a move depends on the order of a list, as one from [0] or from "web-0" does.
func (p *pairing) holdsForThisState(old, heir *object) bool {
	return old.positional() || heir.positional() || slices.ContainsFunc(words.Without(old.keys, heir.keys), func(word string) bool {
		index, err := strconv.Atoi(word)
		return err == nil && index <= p.blocks[old.block].old
	})
}

// droppedPairs gives the banned pairs whose old object has found no other address, in the plan's order.
func (p *pairing) droppedPairs() []pair {
	var all []pair
	for each := range p.banned {
		if p.isLeft(each.old) {
			all = append(all, each)
		}
	}
	slices.SortFunc(all, func(a, b pair) int { return cmp.Or(a.old.id-b.old.id, a.new.id-b.new.id) })
	return all
}

func (p *pairing) destroyed(last *view) []Note {
	dropped := map[string]string{}
	for _, each := range p.droppedPairs() {
		if planned := p.banned[each]; planned != nil && planned.Action == plan.Replace {
			dropped[each.old.Name] = fmt.Sprintf("as %s it would be %s", each.new.Name, whyReplaced(planned))
		}
	}
	var all []Note
	for _, o := range last.Plan.Objects {
		switch o.Action {
		case plan.Delete:
			all = append(all, Note{o.Name, cmp.Or(dropped[o.Name], "no longer in the configuration")})
		case plan.Replace:
			all = append(all, Note{o.Name, whyReplaced(o)})
		default:
		}
	}
	return all
}

func whyReplaced(o *plan.Object) string {
	switch {
	case o.Tainted:
		return "replaced, since it is tainted"
	case len(o.Forcing) > 0:
		return "replaced, for a change to " + strings.Join(slices.Compact(slices.Sorted(slices.Values(o.Forcing))), ", ")
	default:
		return "replaced"
	}
}

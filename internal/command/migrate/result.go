package migrate

import (
	"cmp"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/adopt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/judge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/likeness"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/pairing"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
)

// A Result is what to write, and what is left for the user.
type Result struct {
	blocks.Set
	// Verdict is the judge's, on the plan with the blocks that can be written.
	Verdict judge.Verdict
	// Doubts are the verdict's questions.
	Doubts []Question
	// Handovers are objects that go while another comes. They are destroyed unless the user says otherwise.
	Handovers []Question
	// Unsettled are the allocations whose live values could not be found, or may not be written.
	Unsettled []Note
	// Destroyed is what the next plan will destroy or replace.
	Destroyed []Note
	// Plans counts the plans that it took.
	Plans int
}

// A Question is a deleted object, and the created ones that it may be.
type Question = judge.Question

// A Note says something of an object.
type Note struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
}

// IsSettled reports whether the plan with the blocks loses nothing.
func (r *Result) IsSettled() bool { return len(r.Verdict.Findings) == 0 }

// conclude has the judge read the last plan. It gives no result yet if that plan is still to be made, or if --keep
// answers a question.
func (l *loop) conclude(pairs *pairing.Pairing, last *facts.Round, obstacles adopt.Obstacles) (*Result, error) {
	written := l.roundOf(l.planner.Writable(last.Set))
	switch {
	case written == nil:
		return nil, l.try(facts.Trial{Set: l.planner.Writable(last.Set)})
	case written.Refusal != nil:
		return nil, written.Refusal
	}
	dropped, reasons, refused := l.droppedPairs(pairs), map[string]string{}, map[string]bool{}
	for _, p := range dropped {
		reasons[p.From.Name], refused[p.From.Name] = l.dropped[p.Ends()].reason, l.dropped[p.Ends()].isRefused
	}
	// The blocks may be equal to the round's and have other reasons.
	set := blocks.Set{Moves: movesOf(pairs), Imports: last.Imports, Renames: last.Renames}
	r := &Result{Set: set, Verdict: judge.Judge(written.Plan, l.answers.Allow), Plans: len(l.rounds)}
	noteContradicted(pairs, r.Verdict, reasons)
	r.Verdict.AfterMoves(reasons, refused)

	var asked []string
	for _, f := range r.Verdict.Findings {
		if len(f.Candidates) > 0 {
			r.Doubts = append(r.Doubts, Question{Address: f.Address, Candidates: f.Candidates, More: f.More})
		}
		if len(f.Candidates) > 0 || refused[f.Address] {
			asked = append(asked, f.Address)
		}
	}
	if l.keep(r.Doubts, reasons) {
		return nil, nil
	}
	for _, f := range r.Verdict.Allowed {
		asked = append(asked, f.Address)
	}
	if err := cmp.Or(l.renames.CheckUsed(pairs, dropped), rename.CheckKeep(l.answers.Keep, pairs, last.Plan, asked)); err != nil {
		return nil, err
	}
	r.Handovers, r.Destroyed = judge.Handovers(pairs, r.Verdict), destroyed(last.Plan, reasons)
	r.Unsettled = l.unsettled(pairs, last, obstacles)
	return r, nil
}

// noteContradicted says why no move was tried for an object that the last plan alone would keep.
func noteContradicted(pairs *pairing.Pairing, verdict judge.Verdict, reasons map[string]string) {
	compare := likeness.New(pairs)
	for _, f := range verdict.Findings {
		from, to := pairs.Facts.Named(f.Address), pairs.Facts.Named(f.Other)
		if f.Kind != judge.Rekeyed || !pairs.IsFree(from, to) {
			continue
		}
		would := plan.Object{}
		for place := range compare.Differences(from, to) {
			if pairs.Facts.IsForcing(to, place) {
				would.Forcing = append(would.Forcing, plan.Attribute(place))
			}
		}
		if len(would.Forcing) > 0 {
			reasons[f.Address] = wouldBeReplaced(to, &would)
		}
	}
}

// keep takes the answers of --keep, and reports whether there is a new one. It passes over the objects for which there
// is a reason not to move: to say that they are kept would hide their loss.
func (l *loop) keep(questions []Question, reasons map[string]string) bool {
	var sole []pairing.Ends
	for _, q := range questions {
		if isSole := len(q.Candidates) == 1 && !q.More; isSole && reasons[q.Address] == "" {
			sole = append(sole, pairing.Ends{From: q.Address, To: q.Candidates[0].To})
		}
	}
	known := map[pairing.Ends]bool{}
	for _, ends := range l.kept {
		known[ends] = true
	}
	more := slices.DeleteFunc(rename.Keep(l.answers.Keep, sole), func(ends pairing.Ends) bool { return known[ends] })
	if len(more) == 0 {
		return false
	}
	l.kept = append(l.kept, more...)
	l.reconsider()
	return true
}

// unsettled adds to some obstacles each new allocation that would still change a live value.
func (l *loop) unsettled(pairs *pairing.Pairing, last *facts.Round, obstacles adopt.Obstacles) []Note {
	for from, to := range pairs.Kept() {
		if planned := last.At(to); planned != nil {
			obstacles.CheckReader(pairs, from, to, planned)
		}
	}
	for _, p := range l.droppedPairs(pairs) {
		if planned := l.dropped[p.Ends()].planned; planned != nil {
			obstacles.CheckReader(pairs, p.From, p.To, planned)
		}
	}
	var notes []Note
	for _, o := range l.facts.Objects {
		if obstacles[o] != "" {
			notes = append(notes, Note{o.Name, obstacles[o]})
		}
	}
	return notes
}

// destroyed lists what a plan destroys or replaces. reasons says why some of those could not be moved.
func destroyed(last *plan.Plan, reasons map[string]string) []Note {
	var all []Note
	for _, o := range last.Objects {
		var reason string
		switch {
		case o.Action == plan.Replace:
			reason = whyReplaced(o)
		case o.Action != plan.Delete:
			continue
		case o.Removed:
			reason = "covered by a removed block"
		default:
			reason = cmp.Or(reasons[o.Name], "no longer in the configuration")
		}
		if o.Forgotten {
			reason += "; it is only forgotten"
		}
		all = append(all, Note{o.Name, reason})
	}
	return all
}

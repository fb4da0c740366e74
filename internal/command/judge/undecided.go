package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/group"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// undecided finds the deleted objects that a created one could be, where nothing proves it and nothing shows that it
// is meant. Those under one key come together, and have the same flags.
func undecided(r *review) []Finding {
	questions := r.questions()
	if len(questions) == 0 {
		return nil
	}
	flags, values := r.newFlagWriter(questions), r.newValuePicker()
	var found []Finding
	add := func(together []*question, a answers) {
		yes := make([]string, len(a.yes))
		for i, each := range a.yes {
			yes[i] = strings.Join(each, " ")
		}
		no := strings.Join(a.no, " ")
		cure := cureOf(together[0], yes, no)
		for _, q := range together {
			f := newFinding(Undecided, q.from, q.objects[0].Name, q.problem(), cure)
			f.Allow, f.More, f.Values = no, q.more, values.of(q)
			for i, to := range q.objects {
				f.Candidates = append(f.Candidates, Candidate{To: to.Name, Flag: yes[i]})
			}
			found = append(found, f)
		}
	}
	for _, together := range byKey(questions) {
		if a := flags.answers(together); a.areShort() && !shareCandidates(together) {
			add(together, a)
			continue
		}
		// One answer cannot be true of all, or no short flag reaches just these.
		for one := range slices.Chunk(together, 1) {
			add(one, flags.answers(one))
		}
	}
	return found
}

func shareCandidates(together []*question) bool {
	offered := map[*facts.Object]bool{}
	for _, q := range together {
		for _, to := range q.objects {
			if offered[to] {
				return true
			}
			offered[to] = true
		}
	}
	return false
}

// byKey groups the questions that ask the same about one key, or about one module that has no keys.
func byKey(questions []*question) [][]*question {
	key := func(o *facts.Object) string {
		if key := identity.SpellingOf(o.Address); key != "" {
			return key
		}
		return cmp.Or(o.Address.Module().String(), o.Name)
	}
	return group.InOrder(questions, func(q *question) string {
		parts := []string{key(q.from), fmt.Sprint(q.more)}
		for _, to := range q.objects {
			parts = append(parts, key(to))
		}
		return strings.Join(parts, "\x00")
	})
}

func (q *question) problem() string {
	names := make([]string, len(q.objects))
	for i, to := range q.objects {
		names[i] = to.Name
	}
	if q.more {
		names = append(names, "another like these")
	}
	return fmt.Sprintf("%s, and may be %s, since %s", fate(q.from), strings.Join(names, " or "), q.since)
}

func cureOf(q *question, yes []string, no string) string {
	if q.isSole() {
		return fmt.Sprintf("If it is the same, run stablekeys moves %s\nIf not, add %s", yes[0], no)
	}
	return fmt.Sprintf("Run stablekeys moves with the one that is true:\n  %s\nIf none is, add %s", strings.Join(yes, "\n  "), no)
}

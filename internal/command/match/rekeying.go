package match

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
)

// A rekeying is the keys that leave one allocation and arrive in it.
type rekeying struct {
	before, after map[string]string
	gone, come    map[string]bool
	renamed       map[string]string
	proposed      map[[2]string]bool
}

func newRekeying(old, heir *object) *rekeying {
	r := &rekeying{before: old.Allocation.Before, after: heir.Allocation.After,
		gone: map[string]bool{}, come: map[string]bool{}, renamed: map[string]string{}, proposed: map[[2]string]bool{}}
	for _, key := range missingFrom(r.before, r.after) {
		r.gone[key] = true
	}
	for _, key := range missingFrom(r.after, r.before) {
		r.come[key] = true
	}
	return r
}

func (r *rekeying) propose(from, to string) {
	if r.gone[from] && r.come[to] {
		r.proposed[[2]string{from, to}] = true
	}
}

// settle accepts the proposals that are unique both ways.
func (r *rekeying) settle() {
	from, to := map[string]int{}, map[string]int{}
	for each := range r.proposed {
		from[each[0]]++
		to[each[1]]++
	}
	for each := range r.proposed {
		if from[each[0]] == 1 && to[each[1]] == 1 {
			r.renamed[each[0]] = each[1]
			delete(r.gone, each[0])
			delete(r.come, each[1])
		}
	}
	clear(r.proposed)
}

func (r *rekeying) bySameWords(spell func([]string) string) {
	arrivals := map[string][]string{}
	for key := range r.come {
		tag := spell(words.Of(key))
		arrivals[tag] = append(arrivals[tag], key)
	}
	for from := range r.gone {
		for _, to := range arrivals[spell(words.Of(from))] {
			r.propose(from, to)
		}
	}
	r.settle()
}

// holdsAlready reports whether the first plan gives every new key what its old one has.
func (r *rekeying) holdsAlready() bool {
	for from, to := range r.renamed {
		if r.before[from] != r.after[to] {
			return false
		}
	}
	return true
}

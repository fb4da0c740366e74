package judge

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A flagger spells the shortest flags that answer a group of questions, and reach no other object.
type flagger struct {
	*review
	// reached counts, for each of some patterns and renames, the objects that it would reach.
	reached map[string]int
	// claims counts the questions that offer each candidate.
	claims map[*facts.Object]int
}

func (r *review) newFlagger(questions []*question) flagger {
	f := flagger{r, map[string]int{}, map[*facts.Object]int{}}
	for _, o := range r.Facts.Objects {
		// --allow reaches any finding, and so whatever changes.
		if !changesLiveObject(o.Object) {
			continue
		}
		all := shorthands(o.Address)
		if o.Previous != nil {
			all = append(all, shorthands(o.Previous)...)
		}
		slices.Sort(all)
		for _, text := range slices.Compact(all) {
			f.reached[text]++
		}
	}
	for _, q := range questions {
		for _, to := range q.objects {
			f.claims[to]++
		}
	}
	return f
}

// shorthands gives the patterns that name an address by a module that it is in or by one of its keys, the widest first.
// Then come what a rename of each key would reach: everywhere, and in one block.
func shorthands(address moves.Address) []string {
	all := patternsFor(address)
	for _, step := range address {
		all = append(all, renameOf("", step), renameOf(step.Block(), step))
	}
	return all
}

func patternsFor(address moves.Address) []string {
	var modules, keys []string
	for depth, step := range address {
		if step.Kind == "module" {
			modules = append(modules, rename.Literally(address[:depth+1].String()))
		}
		if step.Repeat != moves.Single {
			keys = append(keys, "*"+rename.Literally(strings.TrimPrefix(step.String(), step.Block())))
		}
	}
	slices.Reverse(modules)
	return append(modules, keys...)
}

func renameOf(scope string, step moves.Step) string { return "=" + scope + ":" + step.Key }

// isExact reports whether a shorthand reaches as many objects as it is meant to.
func (f flagger) isExact(shorthand string, group []*question) bool {
	meant := 0
	for _, q := range group {
		if slices.Contains(shorthands(q.from.Address), shorthand) {
			meant++
		}
	}
	return f.reached[shorthand] == meant
}

// patterns names the deleted objects of a group: with one pattern if that is exact, and else with their addresses.
func (f flagger) patterns(flag string, group []*question) string {
	if len(group) > 1 {
		for _, pattern := range patternsFor(group[0].from.Address) {
			if f.reached[pattern] == len(group) && f.isExact(pattern, group) {
				return flag + " " + blocks.ShellWord(pattern)
			}
		}
	}
	flags := make([]string, len(group))
	for i, q := range group {
		flags[i] = flag + " " + blocks.ShellWord(rename.Literally(q.from.Name))
	}
	return strings.Join(flags, " ")
}

func (f flagger) no(group []*question) string { return f.patterns("--allow", group) }

// yes gives the flags for each candidate.
func (f flagger) yes(group []*question) []string {
	isContested := func(q *question) bool { return !q.isSole() || f.claims[q.objects[0]] > 1 }
	all := make([]string, len(group[0].objects))
	for nth := range all {
		if slices.ContainsFunc(group, isContested) {
			all[nth] = f.renames(group, nth)
		} else {
			all[nth] = f.patterns("--keep", group)
		}
		// Such a move is a finding of its own, since the plan cannot show that the user has asked for it.
		for _, q := range group {
			if to := q.objects[nth]; f.takesNameFromPosition(q.from, to) {
				all[nth] += " " + allowFlag(rename.Literally(to.Name))
			}
		}
	}
	return all
}

// renames takes each object of a group to its nth candidate.
func (f flagger) renames(group []*question, nth int) string {
	var flags []string
	seen, isExact := map[string]bool{}, map[string]bool{}
	exact := func(shorthand string) bool {
		if _, known := isExact[shorthand]; !known {
			isExact[shorthand] = f.isExact(shorthand, group)
		}
		return isExact[shorthand]
	}
	for _, q := range group {
		from, to := q.from, q.objects[nth]
		flag := rename.AddressFlag(from, to)
		switch depth, ok := rename.ChangedKey(from.Address, to.Address); {
		case !ok:
		case len(group) > 1 && exact(renameOf("", from.Address[depth])):
			flag = rename.KeyFlag(from.Address[depth].Key, to.Address[depth].Key)
		case exact(renameOf(from.Address[depth].Block(), from.Address[depth])):
			flag = rename.ScopedFlag(from, to)
		}
		if !seen[flag] {
			seen[flag], flags = true, append(flags, flag)
		}
	}
	return strings.Join(flags, " ")
}

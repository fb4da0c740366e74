package judge

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/rename"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A flagWriter spells the shortest flags that answer a group of questions, and reach no other object.
type flagWriter struct {
	*review
	// reached has all objects that change, since --allow reaches any finding.
	reached tally
	// claims counts the questions that offer each candidate.
	claims map[*facts.Object]int
}

// A shorthand names objects by part of their addresses. It has a module's instance, or else a key, with or without
// the block that it is a key of.
type shorthand struct{ module, block, key string }

// A tally counts the objects that each shorthand names.
type tally map[shorthand]int

func (t tally) add(addresses ...moves.Address) {
	var all []shorthand
	for _, address := range addresses {
		for depth, step := range address {
			all = append(all, shorthand{key: step.Key}, shorthand{block: step.Name, key: step.Key})
			if step.Kind == "module" {
				all = append(all, moduleAt(address, depth))
			}
		}
	}
	for i, s := range all {
		if !slices.Contains(all[:i], s) {
			t[s]++
		}
	}
}

func moduleAt(address moves.Address, depth int) shorthand {
	var path strings.Builder
	for _, step := range address[:depth+1] {
		path.WriteString(step.Name + "\x00" + step.Key + "\x00")
	}
	return shorthand{module: path.String()}
}

func (r *review) newFlagWriter(questions []*question) flagWriter {
	f := flagWriter{r, tally{}, map[*facts.Object]int{}}
	for _, o := range r.Facts.Objects {
		if changesLiveObject(o.Object) {
			f.reached.add(o.Address, o.Previous)
		}
	}
	for _, q := range questions {
		for _, to := range q.objects {
			f.claims[to]++
		}
	}
	return f
}

// answers are the flags that say yes to each candidate of a group, and those that say no.
type answers struct {
	yes [][]string
	no  []string
}

func (a answers) areShort() bool {
	isLong := func(flags []string) bool { return len(flags) > 6 }
	return !isLong(a.no) && !slices.ContainsFunc(a.yes, isLong)
}

// answers spells the flags for questions that are asked together. --keep will do only if each has one candidate, which
// no other question offers.
func (f flagWriter) answers(group []*question) answers {
	meant := tally{}
	for _, q := range group {
		meant.add(q.from.Address, q.from.Previous)
	}
	patterns := f.patterns(group, meant)
	a := answers{no: withEach("--allow", patterns)}
	isContested := func(q *question) bool { return !q.isSole() || f.claims[q.objects[0]] > 1 }
	for nth := range group[0].objects {
		flags := withEach("--keep", patterns)
		if slices.ContainsFunc(group, isContested) {
			flags = f.renames(group, meant, nth)
		}
		// Such a move is a finding of its own, since a plan cannot show that the user has asked for it.
		for _, q := range group {
			if to := q.objects[nth]; f.takesNameFromPosition(q.from, to) {
				flags = append(flags, allowFlag(rename.Literally(to.Name)))
			}
		}
		a.yes = append(a.yes, flags)
	}
	return a
}

func withEach(flag string, patterns []string) []string {
	flags := make([]string, len(patterns))
	for i, pattern := range patterns {
		flags[i] = flag + " " + blocks.ShellWord(pattern)
	}
	return flags
}

// patterns names the deleted objects of a group: by their module or their key if that is exact, or else one by one.
func (f flagWriter) patterns(group []*question, meant tally) []string {
	if len(group) == 1 {
		return []string{rename.Literally(group[0].from.Name)}
	}
	isExact := func(s shorthand) bool { return meant[s] == len(group) && f.reached[s] == len(group) }
	address := group[0].from.Address
	for depth := range slices.Backward(address.Module()) {
		if isExact(moduleAt(address, depth)) {
			return []string{rename.Literally(address[:depth+1].String())}
		}
	}
	for _, step := range address {
		// [0] and ["0"] are one key, and two patterns.
		isSpeltSo := func(other moves.Step) bool { return other.Repeat == step.Repeat && other.Key == step.Key }
		isLeftOut := func(q *question) bool { return !slices.ContainsFunc(q.from.Address, isSpeltSo) }
		if step.Repeat == moves.Single || !isExact(shorthand{key: step.Key}) {
			continue
		}
		if !slices.ContainsFunc(group, isLeftOut) {
			return []string{"*" + rename.Literally(strings.TrimPrefix(step.String(), step.Block()))}
		}
	}
	patterns := make([]string, len(group))
	for i, q := range group {
		patterns[i] = rename.Literally(q.from.Name)
	}
	return patterns
}

// renames takes each object of a group to its nth candidate.
func (f flagWriter) renames(group []*question, meant tally, nth int) []string {
	isExact := func(s shorthand) bool { return f.reached[s] == meant[s] }
	var flags []string
	seen := map[string]bool{}
	for _, q := range group {
		from, to := q.from, q.objects[nth]
		depth, ok := rename.ChangedKey(from.Address, to.Address)
		var flag string
		switch step := from.Address[depth]; {
		case !ok:
			flag = rename.AddressFlag(from, to)
		case len(group) > 1 && isExact(shorthand{key: step.Key}):
			flag = rename.KeyFlag(step.Key, to.Address[depth].Key)
		case isExact(shorthand{block: step.Name, key: step.Key}):
			flag = rename.ScopedFlag(from, to)
		default:
			flag = rename.AddressFlag(from, to)
		}
		if !seen[flag] {
			seen[flag], flags = true, append(flags, flag)
		}
	}
	return flags
}

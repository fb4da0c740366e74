package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A rename is one argument of --rename: [RESOURCE:]OLD=NEW, or ADDRESS=ADDRESS.
type rename struct {
	text string
	// scope is the resource or module that it is confined to, if any.
	scope    string
	old, new string
	// from and to are set where it names two whole addresses.
	from, to moves.Address
}

func parseRenames(arguments []string, first *plan.Plan) ([]*rename, error) {
	var renames []*rename
	for _, text := range slices.Compact(slices.Sorted(slices.Values(arguments))) {
		r := parseAddresses(text, first)
		if r == nil {
			r = parseWords(text, first)
		}
		if r.old == "" || r.new == "" || r.old == r.new {
			return nil, fmt.Errorf("--rename %s is not of the form OLD=NEW, with two different names. Write one such as shop=store, or aws_subnet.this:0=web", Quote(text))
		}
		renames = append(renames, r)
	}
	// Where two could apply to the same words, the one that says more wins.
	slices.SortStableFunc(renames, func(a, b *rename) int {
		return cmp.Or(len(b.scope)-len(a.scope), len(b.old)-len(a.old))
	})
	return renames, nil
}

// parseAddresses reads ADDRESS=ADDRESS. Keys may hold "=", and a key such as example.com looks like an address.
func parseAddresses(text string, first *plan.Plan) *rename {
	for i, c := range text {
		if c != '=' {
			continue
		}
		from, fromErr := moves.ParseAddress(text[:i])
		to, toErr := moves.ParseAddress(text[i+1:])
		if fromErr == nil && toErr == nil && slices.ContainsFunc(first.Objects, func(o *plan.Object) bool { return o.Type() == to.Resource().Kind }) {
			return &rename{text: text, old: from.String(), new: to.String(), from: from, to: to}
		}
	}
	return nil
}

// parseWords reads [RESOURCE:]OLD=NEW. Keys may hold ":", so what comes before one is a scope only if the plan has it.
func parseWords(text string, first *plan.Plan) *rename {
	r, rest := &rename{text: text}, text
	for i, c := range text {
		if c == ':' && slices.ContainsFunc(first.Objects, func(o *plan.Object) bool { return inScope(text[:i], o.Address) || inScope(text[:i], o.Previous) }) {
			r.scope, rest = text[:i], text[i+1:]
			break
		}
	}
	r.old, r.new, _ = strings.Cut(rest, "=")
	return r
}

// inScope reports whether a scope names a step of an address: with the modules before it, with or without their keys.
func inScope(scope string, address moves.Address) bool { return scopeDepth(scope, address) >= 0 }

func scopeDepth(scope string, address moves.Address) int {
	for depth, step := range address {
		if !strings.HasSuffix(scope, step.Block()) {
			continue
		}
		keyed := strings.TrimPrefix(address[:depth].String()+"."+step.Block(), ".")
		if scope == keyed || scope == address[:depth+1].Block() || scope == step.Block() {
			return depth
		}
	}
	return -1
}

// appliesAt reports whether a rename may change one step of an address.
func (r *rename) appliesAt(address moves.Address, depth int) bool {
	if r.scope == "" {
		return r.from == nil
	}
	named := scopeDepth(r.scope, address)
	// The index of a module and the index of a resource in it are places in different lists.
	return named == depth || named >= 0 && !(moves.IsIndex(r.old) && address[named].Repeat != moves.Single)
}

// A variant is what some renames make of an address.
type variant struct {
	address moves.Address
	by      []*rename
}

// A spelling is what some renames make of a key or a name.
type spelling struct {
	text string
	by   []*rename
}

// spellings gives a text with every old phrase replaced, and then with each one alone: where the team "shop" has a
// subnet "shop", only one of the two may have been renamed.
func spellings(text string, renames []*rename) []spelling {
	type hit struct {
		at int
		*rename
	}
	var hits []hit
	for _, r := range renames {
		for _, at := range words.Find(text, r.old) {
			if !slices.ContainsFunc(hits, func(h hit) bool { return at < h.at+len(h.old) && h.at < at+len(r.old) }) {
				hits = append(hits, hit{at, r})
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return b.at - a.at })
	apply := func(hits []hit) spelling {
		s := spelling{text: text}
		for _, h := range hits {
			s = spelling{s.text[:h.at] + h.new + s.text[h.at+len(h.old):], append(s.by, h.rename)}
		}
		return s
	}
	var all []spelling
	if len(hits) > 0 {
		all = append(all, apply(hits))
	}
	for i := 0; len(hits) > 1 && i < len(hits); i++ {
		all = append(all, apply(hits[i:i+1]))
	}
	return all
}

// variants gives the addresses that the renames could make of one, those with most keys renamed first.
func variants(address moves.Address, renames []*rename) []variant {
	const most = 64
	if len(renames) == 0 {
		return nil
	}
	for _, r := range renames {
		if slices.Equal(r.from, address) {
			return []variant{{r.to, []*rename{r}}}
		}
	}
	all := []variant{{}}
	for depth := range address {
		var longer []variant
		options := stepVariants(address, depth, renames)
		for _, start := range all[max(len(all)-most, 0):] {
			for _, option := range options {
				longer = append(longer, variant{slices.Concat(start.address, option.address), slices.Concat(start.by, option.by)})
			}
		}
		all = longer
	}
	return all[:len(all)-1]
}

// stepVariants gives what the renames could make of one step, and last the step as it is.
func stepVariants(address moves.Address, depth int, renames []*rename) []variant {
	step := address[depth]
	renames = slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool { return !r.appliesAt(address, depth) })
	notIndexes := slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool { return moves.IsIndex(r.old) && r.scope == "" && !moves.IsIndex(r.new) })
	var all []variant
	for _, key := range append(spellings(step.Key, renames), spelling{text: step.Key}) {
		for _, name := range append(spellings(step.Name, notIndexes), spelling{text: step.Name}) {
			next := moves.Step{Kind: step.Kind, Name: name.text, Repeat: step.Repeat, Key: key.text}
			if next.Repeat == moves.Count && !moves.IsIndex(next.Key) {
				next.Repeat = moves.ForEach
			}
			all = append(all, variant{moves.Address{next}, slices.Concat(key.by, name.by)})
		}
	}
	return all
}

// Quote spells an argument for a POSIX shell.
func Quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=@+,"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

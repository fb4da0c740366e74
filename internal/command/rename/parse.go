// Package rename is what the user tells the command: the arguments of --rename, and the patterns of --keep and --allow.
// It also spells the flags that the command offers.
package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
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

// Renames are all arguments of --rename.
type Renames []*rename

// Parse reads the arguments of --rename. Only the plan shows whether a part of one is an address.
func Parse(arguments []string, first *plan.Plan) (Renames, error) {
	var renames Renames
	for _, text := range slices.Compact(slices.Sorted(slices.Values(arguments))) {
		r := parseAddresses(text, first)
		if r == nil {
			r = parseWords(text, first)
		}
		if min(len(r.old), len(r.new)) == 0 || r.old == r.new {
			return nil, fmt.Errorf("--rename %s is not of the form OLD=NEW, with two different names. "+
				"Write one such as shop=store, or aws_subnet.this:0=web", blocks.ShellWord(text))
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
		if fromErr != nil || toErr != nil {
			continue
		}
		if slices.ContainsFunc(first.Objects, func(o *plan.Object) bool { return o.Type() == to.Resource().Kind }) {
			return &rename{text: text, old: from.String(), new: to.String(), from: from, to: to}
		}
	}
	return nil
}

// parseWords reads [RESOURCE:]OLD=NEW. Keys may hold ":", so what comes before one is a scope only if the plan has it.
func parseWords(text string, first *plan.Plan) *rename {
	r, rest := &rename{text: text}, text
	for i, c := range text {
		isNamed := func(o *plan.Object) bool { return inScope(text[:i], o.Address) || inScope(text[:i], o.Previous) }
		if c == ':' && slices.ContainsFunc(first.Objects, isNamed) {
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
		if slices.Contains([]string{keyed, address[:depth+1].Block(), step.Block()}, scope) {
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
	if named < 0 {
		return false
	}
	// The index of a module and the index of a resource in it are places in different lists.
	onlyThere := moves.IsIndex(r.old) && address[named].Repeat != moves.Single
	return named == depth || !onlyThere
}

func (r *rename) flag() string { return "--rename " + blocks.ShellWord(r.text) }

package simulator

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// Expand reads a configuration that has one block to a line, in which semicolons stand for line ends:
//
//	a: count = 2; input = "x"          a terraform_data
//	random_password.p: length = 9      any other resource
//	module.m: source = "./m"           a module call; locals, moved, removed, variable.v and output.o likewise
//	./m                                the lines from here on are that module's
func Expand(text string) Config {
	config, source := Config{".": ""}, "."
	for line := range strings.Lines(text) {
		header, body, _ := strings.Cut(strings.TrimSpace(line), ":")
		kind, name, hasName := strings.Cut(header, ".")
		switch {
		case header == "":
			continue
		case strings.HasPrefix(header, "./"):
			source = header
			continue
		case header == "locals", header == "moved", header == "removed":
		case kind == "module", kind == "variable", kind == "output":
			header = fmt.Sprintf("%s %q", kind, name)
		case hasName:
			header = fmt.Sprintf("resource %q %q", kind, name)
		default:
			header = fmt.Sprintf("resource \"terraform_data\" %q", header)
		}
		config[source] += fmt.Sprintf("%s {\n%s\n}\n", header, strings.ReplaceAll(body, ";", "\n"))
	}
	return config
}

// Change is New for a test, in the shorthand of Expand. A module that only the first text has is in the second too.
func Change(t testing.TB, before, after string) *Engine {
	t.Helper()
	first, second := Expand(before), Expand(after)
	for source, text := range first {
		if _, ok := second[source]; !ok {
			second[source] = text
		}
	}
	e, err := New(first, second)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// First gives the plan with no blocks added.
func (e *Engine) First(t testing.TB) *plan.Plan {
	t.Helper()
	p, err := e.Plan(blocks.Set{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Short spells an address as the tests' tables do: a["x"] for terraform_data.a["x"], as a[x].
func Short(address string) string {
	return strings.NewReplacer("terraform_data.", "", "random_password.", "", "module.", "", `"`, "").Replace(address)
}

// Moves spells some moves in one line, as "a[0]>a[x] a[1]>a[y]".
func Moves(set blocks.Set) string {
	all := make([]string, len(set.Moves))
	for i, move := range set.Moves {
		all[i] = Short(move.From.String() + ">" + move.To.String())
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

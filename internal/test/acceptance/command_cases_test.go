//go:build slow

package acceptance

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/estate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// res spells a terraform_data. Semicolons stand for line ends.
func res(name, body string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n%s\n}\n", name, strings.ReplaceAll(body, ";", "\n"))
}

// block spells any other block in the same way.
func block(header, body string) string {
	return fmt.Sprintf("%s {\n%s\n}\n", header, strings.ReplaceAll(body, ";", "\n"))
}

// A refactoring is a change to a live configuration, and what the command must make of it.
type refactoring struct {
	before, after string
	// child is the module in ./child, both before and after.
	child  string
	args   []string
	status int
	says   []string
	// moves and changes are what the next plan does. They are not checked if the status is 1.
	moves   moved
	changes actions
}

func (r refactoring) open(t *testing.T) *workspace {
	t.Helper()
	needs(t, r.before+r.after)
	if r.child == "" {
		return changed(t, r.before, r.after)
	}
	w := newWorkspace(t, "")
	w.write("child/main.tf", r.child)
	w.write("main.tf", r.before)
	w.init()
	w.ok(w.Apply(t.Context()))
	w.write("main.tf", r.after)
	w.init()
	return w
}

type refactorings map[string]refactoring

func (all refactorings) run(t *testing.T) {
	t.Parallel()
	for name, r := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := r.open(t)
			output := w.command(r.status, append([]string{"moves"}, r.args...)...)
			says(t, output, r.says...)
			if r.status != 1 {
				w.plans(r.moves, r.changes)
			}
			if t.Failed() {
				t.Log(output)
			}
		})
	}
}

// turnover is the changes of a plan in which some instances go and others come.
func turnover(gone, come string) actions {
	all := actions{}
	for address := range strings.FieldsSeq(gone) {
		all[address] = "delete"
	}
	for address := range strings.FieldsSeq(come) {
		all[address] = "create"
	}
	return all
}

const (
	twoByCount = `count = 2; triggers_replace = ["x", "y"][count.index]`
	twoByName  = `for_each = toset(["x", "y"]); triggers_replace = each.key`
	ownChild   = `variable "name" {}` + "\n"
)

func twoMoves(name string) moved {
	return moved{name + "[0]": name + `["x"]`, name + "[1]": name + `["y"]`}
}

func TestWhatTheCommandKeeps(t *testing.T) {
	refactorings{
		"keys stay text": {
			before: res("a", `for_each = toset(["q\"-$${x}", "new\nline-%%{y}"])`),
			after:  res("a", `for_each = toset(["q\"/$${x}", "new\nline/%%{y}"])`),
			moves:  moved{`a["q\"-$${x}"]`: `a["q\"/$${x}"]`, `a["new\nline-%%{y}"]`: `a["new\nline/%%{y}"]`},
		},
		"keys that end in an index": {
			before: res("a", `for_each = { "web-0" = 22, "web-1" = 443, "db-0" = 22 }; triggers_replace = [each.value, substr(each.key, 0, 2)]`),
			after:  res("a", `for_each = { "web/ssh" = 22, "web/tls" = 443, "db/ssh" = 22 }; triggers_replace = [each.value, substr(each.key, 0, 2)]`),
			says:   []string{"Wrote " + stateFile + ","},
			moves:  moved{`a["web-0"]`: `a["web/ssh"]`, `a["web-1"]`: `a["web/tls"]`, `a["db-0"]`: `a["db/ssh"]`},
		},
		"an id inside a text": {
			before: res("a", "count = 2") + res("b", `for_each = { x = 0, y = 1 }; input = jsonencode({ arn = "arn:${terraform_data.a[each.value].id}/*" })`),
			after:  res("a", `for_each = toset(["x", "y"])`) + res("b", `for_each = terraform_data.a; input = jsonencode({ arn = "arn:${each.value.id}/*" })`),
			moves:  twoMoves("a"),
		},
		"a guess would trip a precondition": {
			before: res("a", "count = 2") + res("b", `for_each = { x = 1, y = 0 }; input = terraform_data.a[each.value].id`),
			after: res("a", `for_each = toset(["x", "y"])`) + res("b", `for_each = terraform_data.a; input = each.value.id;`+
				block("lifecycle", block("postcondition", `condition = self.input == self.output; error_message = "No."`))),
			moves: moved{"a[1]": `a["x"]`, "a[0]": `a["y"]`},
		},
		"absolute paths": {
			before: res("a", `count = 2; triggers_replace = [["x", "y"][count.index], abspath(path.root), path.cwd]`),
			after:  res("a", `for_each = toset(["x", "y"]); triggers_replace = [each.key, abspath(path.root), path.cwd]`),
			moves:  twoMoves("a"),
		},
		"a module's instance goes as one, with its protections": {
			child:  ownChild + res("a", "triggers_replace = var.name;"+block("lifecycle", "prevent_destroy = true")) + res("b", ""),
			before: block(`module "m"`, `source = "./child"; count = 2; name = ["y", "x"][count.index]`),
			after:  block(`module "m"`, `source = "./child"; for_each = toset(["x", "y"]); name = each.key`),
			moves: moved{
				"module.m[0].a": `module.m["y"].a`, "module.m[0].b": `module.m["y"].b`,
				"module.m[1].a": `module.m["x"].a`, "module.m[1].b": `module.m["x"].b`,
			},
		},
		"from a move that is pending": {
			before: res("old", twoByCount),
			after:  res("a", twoByName) + block("moved", "from = terraform_data.old; to = terraform_data.a"),
			moves:  moved{"old[0]": `a["x"]`, "old[1]": `a["y"]`},
		},
		"beside a move that the engine implies": {
			before: res("a", twoByCount),
			after:  res("a", `triggers_replace = "x"`) + res("b", `triggers_replace = "y"`),
			moves:  moved{"a[0]": "a", "a[1]": "b"},
		},
	}.run(t)
}

func TestWhatTheCommandIsTold(t *testing.T) {
	twins := func(repeat string) string { return res("a", repeat) + res("b", repeat+"; triggers_replace = 1") }
	refactorings{
		"one resource at a time": {
			before: twins("count = 2"), after: twins(`for_each = toset(["x", "y"])`),
			args:   []string{"--rename", "terraform_data.a:0=x", "--rename", `terraform_data.a[1]=terraform_data.a["y"]`},
			status: 2, says: []string{"--rename terraform_data.b:0=x"},
			moves: twoMoves("a"), changes: turnover("b[0] b[1]", `b["x"] b["y"]`),
		},
		"a yes to each question": {
			before: res("a", `for_each = { " A" = "A", " MX" = "MX" }; triggers_replace = each.value`),
			after:  res("a", `for_each = { apex = "A", mail = "MX" }; triggers_replace = each.value`),
			args:   []string{"--keep", "terraform_data.a"}, says: []string{"Wrote " + stateFile + ","},
			moves: moved{`a[" A"]`: `a["apex"]`, `a[" MX"]`: `a["mail"]`},
		},
		"a block's name": {
			before: res("key_v1", ""), after: res("key_v2", ""), args: []string{"--rename", "key_v1=key_v2"},
			moves: moved{"key_v1": "key_v2"},
		},
		"only one of two equal words": {
			before: res("a", `for_each = toset(["shop/shop"])`), after: res("a", `for_each = toset(["store/shop"])`),
			args: []string{"--rename", "shop=store"}, moves: moved{`a["shop/shop"]`: `a["store/shop"]`},
		},
		"a move that is replaced all the same": {
			before: res("a", `for_each = toset(["shop"]); triggers_replace = each.key`), after: res("a", `for_each = toset(["store"]); triggers_replace = each.key`),
			args: []string{"--rename", "shop=store"}, says: []string{"replaced, for a change to triggers_replace"},
			moves: moved{`a["shop"]`: `a["store"]`}, changes: actions{`a["store"]`: "replace"},
		},
		"a word that does not leave": {
			before: res("a", `for_each = toset(["workshop"])`), after: res("a", `for_each = toset(["store"])`),
			args: []string{"--rename", "shop=store"}, status: 1, says: []string{"matches nothing", `"workshop"`},
		},
	}.run(t)
}

func TestWhatTheCommandLeaves(t *testing.T) {
	refactorings{
		"a leaver and a joiner": {
			before:  res("a", `for_each = toset(["ines"]); input = each.key`) + res("b", `for_each = toset(["ines"])`),
			after:   res("a", `for_each = toset(["omar"]); input = each.key`) + res("b", `for_each = toset(["omar"])`),
			says:    []string{"--rename ines=omar"},
			changes: turnover(`a["ines"] b["ines"]`, `a["omar"] b["omar"]`),
		},
		"a question": {
			before: res("a", `for_each = toset(["c++"]); input = "team"`), after: res("a", `for_each = toset(["c#"]); input = "team"`),
			status: 2, says: []string{`input = "team"`, `--keep 'terraform_data.a["c++"]'`, `--allow 'terraform_data.a["c++"]'`},
			changes: turnover(`a["c++"]`, `a["c#"]`),
		},
		"one that is allowed": {
			before: res("a", `for_each = toset(["c++"])`), after: res("a", `for_each = toset(["c#"])`),
			args: []string{"--allow", "terraform_data.a"}, says: []string{"1 finding allowed"}, changes: turnover(`a["c++"]`, `a["c#"]`),
		},
		"what only a guess makes equal": {
			before: res("a", "count = 2") + res("b", "count = 2; triggers_replace = sha1(terraform_data.a[count.index].id)"),
			after:  res("a", `for_each = toset(["x", "y"])`) + res("b", "for_each = terraform_data.a; triggers_replace = sha1(each.value.id)"),
			status: 2, changes: turnover("a[0] a[1] b[0] b[1]", `a["x"] a["y"] b["x"] b["y"]`),
		},
		"what ignore_changes makes equal": {
			before: res("a", twoByCount) + res("b", "count = 2; input = terraform_data.a[1 - count.index].id"),
			after:  res("a", twoByName) + res("b", "for_each = terraform_data.a; input = each.value.id;"+block("lifecycle", "ignore_changes = [input]")),
			status: 2, moves: twoMoves("a"), changes: turnover("b[0] b[1]", `b["x"] b["y"]`),
		},
		"a move that would be replaced": {
			before: res("a", `for_each = { "p-1" = 1, "p-2" = 2 }; triggers_replace = each.value`),
			after:  res("a", `for_each = { "p/1" = 1, "p/2" = 3 }; triggers_replace = each.value`),
			status: 2, says: []string{"it would be replaced, for a change to triggers_replace"},
			moves: moved{`a["p-1"]`: `a["p/1"]`}, changes: turnover(`a["p-2"]`, `a["p/2"]`),
		},
		"a move across provider aliases": {
			before: block(`provider "terraform"`, `alias = "west"`) + res("a", twoByCount),
			after:  block(`provider "terraform"`, `alias = "west"`) + res("a", twoByName+"; provider = terraform.west"),
			status: 1, says: []string{"across provider aliases", ".west"},
		},
		"an old block with the same destination": {
			before: res("a", twoByCount), after: res("a", twoByName) + block("moved", `from = terraform_data.gone; to = terraform_data.a["x"]`),
			status: 1, says: []string{"Ambiguous move statements", "delete the block at main.tf:5"},
		},
		"an old block from a key that is back": {
			before: res("a", `for_each = toset(["y"])`), after: res("a", `for_each = toset(["x", "y"])`) + block("moved", `from = terraform_data.a["x"]; to = terraform_data.a["y"]`),
			status: 1, says: []string{"Moved object still exists", "delete the block at main.tf:4"},
		},
	}.run(t)
}

func TestADryRunWithThePlansOwnFlags(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), block(`variable "names"`, "type = set(string)")+res("a", "for_each = var.names; triggers_replace = each.key"))
	says(t, w.command(0, "moves", "--dry-run", "--", "-var", `names=["x", "y"]`), `[1] -> ["y"]`, "dry run")
}

// Without the moves, the ids are unknown and there is no plan to start from.
func TestWhatLoopsOverMovingIdsTakesATargetFirst(t *testing.T) {
	t.Parallel()
	const ids = "[for each in terraform_data.a : each.id]"
	for name, reader := range map[string]string{
		"for_each": res("reader", "for_each = toset("+ids+")"),
		"count":    res("reader", "count = length(compact("+ids+"))"),
		"slots":    block(`resource "stablekeys_slot_allocation" "s"`, "values = compact("+ids+")"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			live := res("a", twoByCount) + res("b", twoByCount)
			w := changed(t, live, live+reader)
			w.ok(w.Apply(t.Context()))
			w.write("main.tf", res("a", twoByName)+res("b", twoByName)+reader)

			says(t, w.command(1, "moves"), "stablekeys moves -- -target=")
			says(t, w.command(0, "moves", "--", "-target=terraform_data.a"), "again without -target")
			w.remove(stateFile)
			says(t, w.command(0, "moves", "--", "--target=terraform_data.a"), "again without -target")
			says(t, w.command(0, "moves"), "destroys nothing")
			want := twoMoves("a")
			maps.Copy(want, twoMoves("b"))
			w.plans(want, actions{})
		})
	}
}

func TestATaintedObjectIsNotMoved(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), res("a", twoByName))
	w.ok(w.Taint(t.Context(), "terraform_data.a[1]"))
	says(t, w.command(2, "moves"), "since it is tainted")
	w.plans(moved{"a[0]": `a["x"]`}, turnover("a[1]", `a["y"]`))
}

// The command's own tests trust the simulator. Here a real engine must lead to the same moves and findings.
func TestGeneratedChangesThroughTheEngine(t *testing.T) {
	t.Parallel()
	options := estate.Options{BuiltIn: true}
	for seed := range 10 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			change := rapid.OneOf(options.Rekeyings(), options.Rekeyings(), options.Shifts(), options.Everyday()).Example(seed)
			w := newWorkspace(t, "")
			put := func(config simulator.Config) {
				for source, text := range config {
					w.write(path.Join(path.Base(source), "main.tf"), text)
				}
				w.init()
			}
			put(change.Before)
			w.ok(w.Apply(t.Context()))
			put(change.After)
			cmd, _ := w.prepare("moves", "--json", "--dry-run")
			output, err := cmd.Output()
			var outcome struct {
				Moves    []struct{ From, To string }
				Findings []struct{ Address string }
			}
			if json.Unmarshal(output, &outcome) != nil {
				t.Fatalf("%v\n%s", err, output)
			}

			var got, want []string
			for _, move := range outcome.Moves {
				got = append(got, move.From+" is "+move.To)
			}
			for _, finding := range outcome.Findings {
				got = append(got, finding.Address)
			}
			simulated := must(change.Engine())
			result := must(migrate.Run(simulated.First(t), migrate.Answers{}, simulated))
			for _, move := range result.Moves {
				want = append(want, move.From.String()+" is "+move.To.String())
			}
			for _, finding := range result.Verdict.Findings {
				want = append(want, finding.Address)
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("the engine leads to %q, and the simulator to %q, on %#v", got, want, change)
			}
		})
	}
}

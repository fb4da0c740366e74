package properties

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

var (
	frozenFile = flag.String("frozen", "testdata/answers.txt", "the `file` of frozen calls and their answers")
	update     = flag.Bool("update", false, "write today's answers to the frozen calls")
	addCalls   = flag.Int("add", 0, "with -update, freeze this `many` more generated calls of each operation")
)

// In the file, a call is one line, its answer is the next, and a blank line follows. The arguments are HCL, as
// package hcltest reads it. The name of a data source starts with dataPrefix.
const dataPrefix = "data."

// The frozen calls get the answers that they got before. They are read from the file, so they stay the same when the
// generators change. After a change that is meant, rewrite the answers, and review the diff against the changelog:
//
//	go test ./internal/test/properties -run Frozen -update
func TestFrozenCallsKeepTheirAnswers(t *testing.T) {
	text, err := os.ReadFile(*frozenFile)
	if err != nil {
		t.Fatal(err)
	}
	var calls []string
	frozen := map[string]string{}
	for record := range strings.SplitSeq(string(text), "\n\n") {
		if call, answer, found := strings.Cut(record, "\n"); found {
			calls, frozen[call] = append(calls, call), answer
		}
	}
	if *update {
		freeze(t, append(calls, newCalls(t, len(calls))...))
		return
	}
	if len(calls) == 0 {
		t.Fatalf("%s has no calls", *frozenFile)
	}
	for _, call := range calls {
		if answer := answerTo(t, call); answer != frozen[call] {
			t.Errorf("%s\nwas %s\nnow %s", call, frozen[call], answer)
		}
	}
}

func freeze(t *testing.T, calls []string) {
	var text strings.Builder
	for _, call := range calls {
		fmt.Fprintf(&text, "%s\n%s\n\n", call, answerTo(t, call))
	}
	if err := os.WriteFile(*frozenFile, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

// answerTo gives a call's result, or the first sentence of its first fault. The remedy is free to change.
func answerTo(t *testing.T, call string) string {
	name, args, _ := strings.Cut(strings.TrimSuffix(call, ")"), "(")
	name, asDataSource := strings.CutPrefix(name, dataPrefix)
	op := operation(name)
	if asDataSource {
		op = op.AsDataSource()
	}
	result, faults := op.Call(hcltest.Value(t, "["+args+"]").AsValueSlice())
	if !faults.Any() {
		return "gives " + hcltest.Show(result)
	}
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(faults.All()[0].String()), " "), ". ")
	return "fails " + sentence
}

// newCalls draws the calls that -add asks for. Each is short enough to review, and most have a result with entries.
func newCalls(t *testing.T, firstSeed int) (calls []string) {
	const longestCall = 700
	for _, op := range ops.Catalogue() {
		if op.Name == "explain" {
			continue // Its answers are words.
		}
		generator := rapid.Custom(func(t *rapid.T) string { return newGen(t).writtenCall(op) })
		var drawn []string
		for seed := firstSeed; len(drawn) < *addCalls; seed++ {
			call := generator.Example(seed)
			if len(call) > longestCall || slices.Contains(drawn, call) {
				continue
			}
			if anyWillDo := len(drawn)%4 == 0; anyWillDo || hasEntries(answerTo(t, call)) {
				drawn = append(drawn, call)
			}
		}
		calls = append(calls, drawn...)
	}
	return calls
}

func hasEntries(answer string) bool {
	result, gives := strings.CutPrefix(answer, "gives ")
	isEmpty := result == "{}" || strings.HasPrefix(result, "empty_like(")
	return gives && !isEmpty && result != "unknown"
}

// writtenCall draws a call, which may have unknowns or be a data source's, as a line of the file.
func (g gen) writtenCall(op *ops.Operation) string {
	g.choosy = g.oneIn(3)
	name := op.Name
	var args []cty.Value
	switch name {
	case "moved_blocks":
		args = g.moves()
	case "unknown_paths":
		tr := newTrial(g, operation("flatten_map"))
		data, _ := tr.masked(func(*cell) bool { return true }, 12)
		options := tr.byName(tr.args(data))
		delete(options, "input")
		args = []cty.Value{data[0], cty.ObjectVal(options)}
	default:
		tr := newTrial(g, op)
		data := tr.data
		if g.oneIn(3) {
			data, _ = tr.masked(func(*cell) bool { return true }, 12)
		} else if isWalk(op) && g.oneIn(4) {
			name = dataPrefix + name
			tr.put(pick(g, cty.True, cty.False, cty.NullVal(cty.Bool)), "sensitive")
		}
		args = tr.args(data)
	}
	list := hcltest.Show(cty.TupleVal(args))
	return name + "(" + list[1:len(list)-1] + ")"
}

// moves draws the arguments of moved_blocks.
func (g gen) moves() []cty.Value {
	numbered, renames := g.oneIn(3), map[string]cty.Value{}
	for i := range g.size() {
		old := g.name()
		if numbered {
			old = strconv.Itoa(i)
		}
		renames[old] = g.spoil(cty.StringVal(g.name() + pick(g, "", "2", `"\`, "${x}", "\t")))
	}
	address := pick(g, "a.b", "module.m", `module.m["k\"é"].module.n[3].a.b`, "module.m[{key}].a.b", " a . b", "a.b[0]", "data.a.b", "a.b.c.d")
	fromCount := pick(g, cty.BoolVal(numbered), cty.False, cty.NullVal(cty.Bool))
	return []cty.Value{cty.StringVal(address), cty.ObjectVal(renames), cty.ObjectVal(map[string]cty.Value{"from_count": fromCount})}
}

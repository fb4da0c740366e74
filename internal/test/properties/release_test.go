//go:build compat

package properties

import (
	"context"
	"encoding/gob"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/msgpack"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// firstRelease is the commit that generated calls are compared with.
const firstRelease = "33972be"

// A release is the server of a released version, in a process of its own.
type release struct {
	tfprotov6.FunctionServer
	requests  *gob.Encoder
	responses *gob.Decoder
}

func (r release) CallFunction(_ context.Context, request *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	response := &tfprotov6.CallFunctionResponse{}
	if err := r.requests.Encode(request); err != nil {
		return nil, err
	}
	return response, r.responses.Decode(response)
}

// startRelease builds a commit from the repository's history, and runs it until the test ends.
func startRelease(t *testing.T, commit string) release {
	dir := t.TempDir()
	const script = `git -C ../../.. archive "$1" | tar -x -C "$2" && mkdir "$2/release" &&
		sed "s|\".*/internal/provider\"|\"$(cd "$2" && go list -m)/internal/provider\"|" testdata/release/main.go > "$2/release/main.go" &&
		cd "$2" && go build -o server ./release`
	if output, err := exec.CommandContext(t.Context(), "sh", "-c", script, "sh", commit, dir).CombinedOutput(); err != nil {
		t.Fatalf("building %s, which needs the repository's full history: %v\n%s", commit, err, output)
	}
	server := exec.CommandContext(t.Context(), filepath.Join(dir, "server"))
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test's context has killed it.
	return release{requests: gob.NewEncoder(in), responses: gob.NewDecoder(out)}
}

// A call that uses nothing new gives what the release gives, with unknowns and without.
func TestCallsGiveWhatTheReleaseGives(t *testing.T) {
	released, current, catalogue := startRelease(t, firstRelease), provider.New("test"), ops.Catalogue()
	for _, op := range catalogue {
		if slices.Contains([]string{"safe_merge", "deep_merge", "safe_names"}, op.Name) {
			continue
		}
		t.Run(op.Name, func(t *testing.T) {
			all, results, excepted := 0, 0, map[string]int{}
			rapid.Check(t, func(rt *rapid.T) {
				tr, args := newGen(rt, true).releasedCall(op, catalogue[0])
				request := workload.Call{Op: op.Name, Args: args}.AsFunction()
				was, wasErr := answer(t, released, request, op)
				now, nowErr := answer(t, current, request, op)
				all++
				if wasErr != nil && nowErr != nil {
					return
				}
				if wasErr == nil && nowErr == nil && now.RawEquals(was) {
					results++
				} else if reason := tr.correction(was, wasErr); reason != "" {
					excepted[reason]++
				} else {
					rt.Fatalf("%s\nthe release gives %s, %v\nthis gives %s, %v", hcltest.Show(cty.ObjectVal(args)), hcltest.Show(was), wasErr, hcltest.Show(now), nowErr)
				}
			})
			if t.Logf("%d calls: %d equal results, and the corrections %v; both refuse the rest", all, results, excepted); results*5 < all {
				t.Error("too few calls gave a result")
			}
		})
	}
}

func answer(t *testing.T, server tfprotov6.FunctionServer, request *tfprotov6.CallFunctionRequest, op *ops.Operation) (cty.Value, error) {
	response, err := server.CallFunction(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if response.Error != nil {
		return cty.DynamicVal, errors.New(response.Error.Text)
	}
	v, err := msgpack.Unmarshal(response.Result.MsgPack, op.Returns)
	if err != nil {
		t.Fatal(err)
	}
	// unknown_paths promises which places it lists, and not in what order.
	if v.Type().IsListType() {
		return convert.Convert(v, cty.Set(cty.String))
	}
	return v, nil
}

// releasedCall draws a call that the release takes.
func (g gen) releasedCall(op, flattenMap *ops.Operation) (trial, ops.Args) {
	switch op.Name {
	case "moved_blocks":
		fromCount, renames := g.oneIn(3), map[string]cty.Value{}
		for i := range g.size() {
			renames[map[bool]string{true: strconv.Itoa(i), false: g.name()}[fromCount]] = g.spoil(cty.StringVal(g.name() + pick(g, "", "2", `"\`, "${x}", "\t")))
		}
		address := pick(g, "a.b", "module.m", `module.m["k${"$"}"].a.b`, `module.m["k\"é"].module.n[3].a.b`, " a . b", "a.b[0]", "data.a.b", "module.m[0][1].a.b", "a.b.c.d")
		return trial{op: op, model: &model{}}, ops.Args{"address": cty.StringVal(address), "renames": cty.ObjectVal(renames), "from_count": cty.BoolVal(fromCount)}
	case "unknown_paths":
		op = flattenMap
	}
	tr := newTrial(g, op)
	data := tr.data
	if g.oneIn(2) {
		data, _ = tr.masked(func(*cell) bool { return true }, pick(g, 4, 12, 40))
	}
	return tr, tr.byName(tr.args(data))
}

// correction names the wrong result of the release that explains a difference, if one does.
func (tr trial) correction(was cty.Value, wasErr error) string {
	var conditions []string
	for _, o := range tr.options {
		if slices.Equal(o.path, []string{"where"}) {
			for _, part := range o.value.AsValueSlice() {
				conditions = append(conditions, part.AsString())
			}
		}
	}
	onName := slices.ContainsFunc(conditions, func(part string) bool { return strings.HasSuffix(part, "_key") })
	switch {
	case wasErr != nil && strings.Contains(wasErr.Error(), "This is a bug"):
		return "a crash"
	case tr.op.Name == "subnet_pairs" && onName:
		return "where on a name in a list lost every entry"
	case len(conditions) > 1 && (tr.model.conditionFailed || onName) && (wasErr != nil || !was.IsKnown() || was.Type().IsCollectionType()):
		return "a fault in a condition counted though another condition left the entry out"
	}
	return ""
}

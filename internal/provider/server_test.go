package provider

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// bothWays makes a call as a function and, if it can be, as a data source.
func bothWays(t *testing.T, server tfprotov6.ProviderServer, call workload.Call) []error {
	_, err := workload.Invoke(t.Context(), server, call.AsFunction())
	if !call.Keyed() {
		return []error{err}
	}
	_, readErr := workload.Read(t.Context(), server, call.AsDataSource())
	return []error{err, readErr}
}

func TestLimits(t *testing.T) {
	for _, limit := range workload.Limits() {
		t.Run(limit.Name, func(t *testing.T) {
			for _, err := range bothWays(t, New("test"), limit.Make()) {
				if (err == nil) != (limit.Refusal == "") || err != nil && !strings.Contains(err.Error(), limit.Refusal) {
					t.Errorf("want the refusal %q, got %.300v", limit.Refusal, err)
				}
			}
		})
	}
}

func TestRefinementsSurviveTheWire(t *testing.T) {
	input := cty.ObjectVal(map[string]cty.Value{
		"arn":  cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("arn:").NewValue(),
		"port": cty.UnknownVal(cty.Number).Refine().NumberRangeInclusive(cty.Zero, cty.NumberIntVal(9)).NewValue(),
		"ips":  cty.UnknownVal(cty.List(cty.String)).Refine().CollectionLengthLowerBound(1).NewValue(),
		"rest": hcltest.Value(t, `[unknown, null, null_like({ a = 1 }), toset([id, "a"]), tomap({ "<\"\\\n" = 1 / 3 }), tolist([true]), 1e30, -5, 0.5, {}, []]`),
	})
	call := workload.Call{Op: "flatten_map", Args: ops.Args{"input": input, "path": cty.StringVal("{x}"), "value": cty.StringVal("x")}}
	encoded, err := workload.Invoke(t.Context(), New("test"), call.AsFunction())
	if err != nil {
		t.Fatal(err)
	}
	want := must(msgpack.Unmarshal(call.AsFunction().Arguments[0].MsgPack, cty.DynamicPseudoType))
	if got := must(msgpack.Unmarshal(encoded, cty.DynamicPseudoType)); !got.RawEquals(want) || got.GetAttr("arn").Range().StringPrefix() == "" {
		t.Errorf("got %s", hcltest.Show(got))
	}
}

func TestAPanicIsAnErrorOfItsCall(t *testing.T) {
	catalogue := ops.Catalogue()
	// An operation that is declared and has no code panics as soon as it is run.
	for i, op := range catalogue {
		if op.Name == "mesh" {
			catalogue[i] = &ops.Operation{Name: op.Name, Params: op.Params, Options: op.Options, Returns: op.Returns}
		}
	}
	server := newServer(frameworkProvider{}, catalogue)
	for _, err := range bothWays(t, server, workload.Call{Op: "mesh", Args: ops.Args{"nodes": cty.EmptyObjectVal}}) {
		if err == nil || !strings.Contains(err.Error(), "This is a bug in stablekeys") || !strings.Contains(err.Error(), "ops.(*Operation).run") {
			t.Errorf("got %v", err)
		}
	}
	for _, err := range bothWays(t, server, workload.Call{Op: "flatten_tree", Args: ops.Args{"input": cty.EmptyObjectVal}}) {
		if err != nil {
			t.Errorf("the next call failed: %v", err)
		}
	}
}

func TestEveryWayOfAskingListsTheSame(t *testing.T) {
	server := New("test")
	var wantFunctions, wantDataSources []string
	for _, op := range ops.Catalogue() {
		if wantFunctions = append(wantFunctions, op.Name); op.Keyed() {
			wantDataSources = append(wantDataSources, "stablekeys_"+op.Name)
		}
	}
	same := func(what string, got iter.Seq[string], want []string) {
		if got := slices.Sorted(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s lists %v, not %v", what, got, want)
		}
	}
	schema := must(server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	same("the schema", maps.Keys(schema.Functions), wantFunctions)
	same("the schema", maps.Keys(schema.DataSourceSchemas), wantDataSources)
	same("GetFunctions", maps.Keys(must(server.GetFunctions(t.Context(), &tfprotov6.GetFunctionsRequest{})).Functions), wantFunctions)
	metadata := must(server.GetMetadata(t.Context(), &tfprotov6.GetMetadataRequest{}))
	if len(metadata.Functions) != len(wantFunctions) || len(metadata.DataSources) != len(wantDataSources) || len(metadata.Resources) != len(schema.ResourceSchemas) {
		t.Errorf("the metadata is %+v", metadata)
	}
}

func TestArgumentsMayComeAsJSON(t *testing.T) {
	const input, want = `{"type": ["tuple", ["string"]], "value": ["a"]}`, `{ a = { x_key = "a", x = "a" } }`
	asJSON := func(text string) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{JSON: []byte(text)} }
	encoded, err := workload.Invoke(t.Context(), New("test"), &tfprotov6.CallFunctionRequest{
		Name: "flatten_map", Arguments: []*tfprotov6.DynamicValue{asJSON(input), asJSON(`{"type": "string", "value": "{x}"}`)},
	})
	if err != nil || !must(msgpack.Unmarshal(encoded, cty.DynamicPseudoType)).RawEquals(hcltest.Value(t, want)) {
		t.Errorf("the function gave %q, %v", encoded, err)
	}
	encoded, err = workload.Read(t.Context(), New("test"), &tfprotov6.ReadDataSourceRequest{
		TypeName: "stablekeys_flatten_map", Config: asJSON(`{"input": ` + input + `, "path": {"type": "string", "value": "{x}"}, "sensitive": false}`),
	})
	if err != nil || !must(wire.Decode(must(wire.Split(encoded))["result"], cty.DynamicPseudoType)).RawEquals(hcltest.Value(t, want)) {
		t.Errorf("the data source gave %q, %v", encoded, err)
	}
}

func TestANameThatIsNotUTF8(t *testing.T) {
	const latin1 = "caf\xe9"
	named := map[string]cty.Value{latin1: cty.True, "xs": cty.True}
	for name, args := range map[string]ops.Args{
		"in an object":          {"input": cty.ObjectVal(named), "path": cty.StringVal("{x}")},
		"in a map":              {"input": cty.MapVal(named), "path": cty.StringVal("{x}")},
		"in a list":             {"input": cty.ListVal([]cty.Value{cty.StringVal(latin1)}), "path": cty.StringVal("{x}")},
		"in a map that is kept": {"input": cty.ObjectVal(map[string]cty.Value{"p": cty.MapVal(named)}), "path": cty.StringVal("{p}.xs.{x}")},
	} {
		for _, err := range bothWays(t, New("test"), workload.Call{Op: "flatten_map", Args: args}) {
			if err == nil || !strings.Contains(err.Error(), `name "caf`) || !strings.Contains(err.Error(), "not UTF-8") || !utf8.ValidString(err.Error()) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

// BenchmarkFunctions is for profiling: make bench gives the figures.
func BenchmarkFunctions(b *testing.B) {
	TuneProcess()
	for _, typical := range workload.Typicals() {
		b.Run(typical.Name, func(b *testing.B) {
			server, request := New("test"), typical.Of(10_000).AsFunction()
			for b.Loop() {
				must(workload.Invoke(b.Context(), server, request))
			}
		})
	}
}

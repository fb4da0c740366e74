package provider

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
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
	server := newServer("test", catalogue)
	for _, err := range bothWays(t, server, workload.Call{Op: "mesh", Args: ops.Args{"nodes": cty.EmptyObjectVal}}) {
		if err == nil || !strings.Contains(err.Error(), "This is a bug in stablekeys") || !strings.Contains(err.Error(), "ops.(*Operation).Run") {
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
	schema := must(server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	metadata := must(server.GetMetadata(t.Context(), &tfprotov6.GetMetadataRequest{}))
	functions := must(server.GetFunctions(t.Context(), &tfprotov6.GetFunctionsRequest{})).Functions
	if len(schema.Functions) != 9 || len(metadata.Functions) != 9 || len(functions) != 9 ||
		len(schema.DataSourceSchemas) != 7 || len(metadata.DataSources) != 7 || len(schema.ResourceSchemas) == 0 || len(metadata.Resources) != len(schema.ResourceSchemas) {
		t.Errorf("the schema has %d functions and %d data sources, and the metadata is %+v", len(schema.Functions), len(schema.DataSourceSchemas), metadata)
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

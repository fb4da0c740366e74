package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// A checkout is a root module with one plain variable, as it is set up for some state.
type checkout struct{ workspace, stage, backend, settings string }

func (c checkout) record() string {
	return fmt.Sprintf(`{"backend": {"type": %q, "config": {"password": "hunter2", %s}}}`, c.backend, c.settings)
}

func (c checkout) guard(t *testing.T, overridden bool) string {
	t.Helper()
	t.Setenv("TF_WORKSPACE", c.workspace)
	files := fixture.Files{"a.tf": `variable "stage" {}
		variable "token" { sensitive = true }
		variable "session" { ephemeral = true }`}
	if c.backend != "" {
		files[recordPath] = c.record()
	}
	config, err := source.Read(fixture.Folder(t, files), false)
	fixture.OK(t, err)
	p := &plan.Plan{Variables: map[string]json.RawMessage{"stage": fmt.Appendf(nil, "%q", c.stage), "token": []byte(`"hunter2"`)}}
	text, err := State{config, p, overridden}.Blocks("x.tf", []moves.Address{fixture.Address("module.m.a.b"), fixture.Address("a.c[0]")})
	fixture.OK(t, err)
	return text
}

// passes evaluates a guard's condition, with stand-ins for the functions that only the engines have.
func (c checkout) passes(t *testing.T, guard string) bool {
	t.Helper()
	simple := func(do func(args []cty.Value) (cty.Value, error)) function.Function {
		return function.New(&function.Spec{
			VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true},
			Type:     function.StaticReturnType(cty.DynamicPseudoType),
			Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return do(args) },
		})
	}
	ofText := func(do func(string) string) function.Function {
		return simple(func(args []cty.Value) (cty.Value, error) { return cty.StringVal(do(args[0].AsString())), nil })
	}
	functions := map[string]function.Function{
		"try": tryfunc.TryFunc, "contains": stdlib.ContainsFunc, "jsonencode": stdlib.JSONEncodeFunc, "jsondecode": stdlib.JSONDecodeFunc,
		"sha256": ofText(digest), "basename": ofText(path.Base), "file": ofText(func(string) string { return c.record() }),
		"fileexists": simple(func([]cty.Value) (cty.Value, error) { return cty.BoolVal(c.backend != ""), nil }),
		"alltrue": simple(func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), cty.Value.False)), nil
		}),
		"lookup": simple(func(args []cty.Value) (cty.Value, error) {
			if value, ok := args[0].AsValueMap()[args[1].AsString()]; ok {
				return value, nil
			}
			return args[2], nil
		}),
		"replace": simple(func(args []cty.Value) (cty.Value, error) {
			if args[0].IsNull() {
				return cty.NilVal, errors.New("null")
			}
			pattern := args[1].AsString()
			return cty.StringVal(regexp.MustCompile(pattern[1:len(pattern)-1]).ReplaceAllString(args[0].AsString(), "")), nil
		}),
	}
	file, diags := hclsyntax.ParseConfig([]byte(guard), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags, guard)
	}
	local := file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes["stablekeys_same_state"]
	value, diags := local.Expr.Value(&hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{
		"terraform": cty.ObjectVal(map[string]cty.Value{"workspace": cty.StringVal(c.workspace)}),
		"var":       cty.ObjectVal(map[string]cty.Value{"stage": cty.StringVal(c.stage)}),
	}})
	if diags.HasErrors() {
		t.Fatal(diags, guard)
	}
	return value.True()
}

func TestTheGuardPassesItsOwnStateAndNoOther(t *testing.T) {
	s3 := checkout{"w", "dev", "s3", `"bucket": "b", "key": "${k}"`}
	http := func(address string) checkout { return checkout{"w", "dev", "http", `"address": ` + address} }
	local := func(path string) checkout { return checkout{"w", "dev", "local", `"path": ` + path} }
	for name, test := range map[string]struct {
		written      checkout
		dataDir      string
		overridden   bool
		same, others []checkout
	}{
		"a record": {
			written: s3,
			same:    []checkout{{"w", "other values", "s3", s3.settings}, {workspace: "w", stage: "dev"}},
			others: []checkout{
				{"x", "dev", "s3", s3.settings}, {"w", "dev", "s3", `"bucket": "b", "key": "other"`}, {"w", "dev", "oss", s3.settings},
				{workspace: "w", stage: "prod"},
			},
		},
		"a setting that is a block": {
			written: checkout{"w", "dev", "remote", `"workspaces": {"name": "a", "prefix": null}`},
			others:  []checkout{{"w", "dev", "remote", `"workspaces": {"name": "b", "prefix": null}`}},
		},
		"the local backend's defaults": {written: local("null"), others: []checkout{local(`"other"`)}},
		"no backend":                   {written: checkout{workspace: "w", stage: "dev"}, others: []checkout{{workspace: "x", stage: "dev"}, {workspace: "w", stage: "prod"}}},
		"another data folder":          {written: s3, dataDir: "elsewhere", same: []checkout{local("null")}, others: []checkout{{"w", "prod", "s3", s3.settings}}},
		"-state":                       {written: local("null"), overridden: true, others: []checkout{{"w", "prod", "local", `"path": null`}}},
		"settings from the environment": {
			written: checkout{"w", "dev", "cloud", `"organization": null`}, others: []checkout{{"w", "prod", "cloud", `"organization": null`}},
		},
		"an absolute path": {
			written: local(`"/ann/dev.tfstate"`), same: []checkout{local(`"/bob/dev.tfstate"`)},
			others: []checkout{local(`"/ann/prod.tfstate"`), {"w", "prod", "local", `"path": "/bob/dev.tfstate"`}},
		},
		"an address with credentials": {
			written: http(`"https://ann:hunter2@example.com/dev?token=hunter2"`), same: []checkout{http(`"https://example.com/dev"`), http("null")},
			others: []checkout{http(`"https://example.com/prod"`), {"w", "prod", "http", `"address": null`}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_DATA_DIR", test.dataDir)
			guard := test.written.guard(t, test.overridden)
			fixture.Says(t, guard, "!hunter2", "!token", "!session", "depends_on = [a.c]", "run stablekeys moves here")
			for _, c := range append(test.same, test.written) {
				if !c.passes(t, guard) {
					t.Errorf("it fails %v:\n%s", c, guard)
				}
			}
			for _, c := range test.others {
				if c.passes(t, guard) {
					t.Errorf("it passes %v:\n%s", c, guard)
				}
			}
		})
	}
}

func TestTheDigestIsOfTheValuesThatTheConfigurationSees(t *testing.T) {
	for name, test := range map[string]struct{ declared, given, want string }{
		"a number from the command line": {`type = number`, `"5"`, `5`},
		"a set":                          {`type = set(string)`, `["b", "a", "b"]`, `["a","b"]`},
		"optional attributes":            {`type = list(object({ a = optional(number, 1), b = optional(string) }))`, `[{}]`, `[{"a":1,"b":null}]`},
		"a bare list":                    {`type = list`, `[1, "a"]`, `["1","a"]`},
		"a null":                         {`default = 1`, `null`, `null`},
		"a null that is not allowed":     {"default = 1\nnullable = false", `null`, `1`},
	} {
		t.Run(name, func(t *testing.T) {
			config, err := source.Read(fixture.Folder(t, fixture.Files{"a.tf": "variable \"v\" {\n" + test.declared + "\n}"}), false)
			fixture.OK(t, err)
			got, err := State{Config: config, Plan: &plan.Plan{Variables: map[string]json.RawMessage{"v": []byte(test.given)}}}.digestCondition()
			fixture.OK(t, err)
			fixture.Says(t, got, digest(`["default",`+test.want+`]`))
		})
	}
}

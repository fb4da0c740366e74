package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/fixture"
)

// anchored is how a copy spells a path that starts from the user's folder.
func anchored(path string) string {
	return `replace(` + path + `, "/^([^/\\\\]([^:].*)?)?$/", "/home/$0")`
}

func TestACopyIsEditedWithinItsLines(t *testing.T) {
	for name, test := range map[string]struct{ given, want files }{
		"nothing to edit": {files{"a.tf": `locals { p = templatefile("t", {}) }`, "t": "${path}"}, files{}},
		"a protection": {
			files{"a.tf": "resource \"a\" \"b\" {\nlifecycle { prevent_destroy = true }\n}"},
			files{"a.tf": "resource \"a\" \"b\" {\nlifecycle { prevent_destroy = false }\n}"},
		},
		"a protection in JSON": {
			files{"a.tf.json": `{"resource": {"a": {"b": {"lifecycle": {"prevent_destroy": true}}}}}`},
			files{"a.tf.json": `{"resource": {"a": {"b": {"lifecycle": {"prevent_destroy": false}}}}}`},
		},
		"a path in a string": {
			files{"a.tf": `locals { p = "${abspath(path.root)}/x" }`},
			files{"a.tf": `locals { p = "${abspath(` + anchored("path.root") + `)}/x" }`},
		},
		"a path in JSON": {
			files{"a.tf.json": `{"locals": {"p": "${abspath(\"x\")}"}}`},
			files{"a.tf.json": fmt.Sprintf(`{"locals": {"p": %q}}`, `${abspath(`+anchored(`"x"`)+`)}`)},
		},
		"a path in one of the templates that a call may name": {
			files{"a.tf": `locals { p = templatefile("${path.module}/t/${var.name}", {}) }`, "t/a": "${abspath(x)}", "other": "${abspath(x)}"},
			files{"t/a": "${abspath(" + anchored("x") + ")}"},
		},
		"a condition that starts and ends with a path": {
			files{"a.tf": `validation { condition = abspath(a) == abspath(b) }`},
			files{"a.tf": `validation { condition = (true || can(abspath(` + anchored("a") + `) == abspath(` + anchored("b") + `))) }`},
		},
		"the source of an archive": {
			files{"a.tf": `data "archive_file" "a" { source_dir = "src" }`},
			files{"a.tf": `data "archive_file" "a" { source_dir = try(` + anchored(`"src"`) + `, null) }`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := readAll(t, false, test.given).Edited(Copy{WorkingDir: "/home", LiftsConditions: true}); !maps.Equal(got, test.want) {
				t.Errorf("got %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestAModuleAtAnAbsolutePathKeepsThatPath(t *testing.T) {
	module := fixture.Folder(t, files{"a.tf": `locals { p = "${path.module}/x" }`})
	config := readAll(t, false, files{
		"a.tf":                            `module "m" {}`,
		".terraform/modules/modules.json": fmt.Sprintf(`{"Modules": [{"Key": "m", "Source": %q, "Dir": %[1]q}]}`, module),
	})
	fixture.Says(t, config.Edited(Copy{})[module+"/a.tf"], fmt.Sprintf(`"${%q}/x"`, module))
}

func TestFilesInPlaceStandForThoseOnDisk(t *testing.T) {
	config := readAll(t, false, files{"a.tf": `resource "a" "old" {}`}).With(files{"a.tf": `resource "a" "new" {}`}).With(files{"b.tf": `resource "a" "b" {}`})
	if got := slices.Sorted(maps.Keys(config.resources)); !slices.Equal(got, []string{"a.b", "a.new"}) || len(config.Edited(Copy{})) != 2 {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAllocationsWithARangeAreReaddressed(t *testing.T) {
	overrides := readAll(t, false, files{"a.tf": `resource "stablekeys_host_allocation" "h" {}` + "\n" + `resource "stablekeys_zone_allocation" "z" {}`}).Readdressing()
	fixture.Says(t, fmt.Sprint(overrides), `"h" { allow_readdress = true }`, `!"z"`)
}

// The blocks are evaluated here as an engine would.
func TestAPlanIsAskedWhichInstanceOfAProviderEachObjectHas(t *testing.T) {
	blocks := readAll(t, true, files{
		"a.tf": `
			resource "a" "each" {
			  for_each = { web = "west" }
			  provider = a.by[each.value]
			}
			resource "a" "counted" {
			  count    = 1
			  provider = a.by["zone-${count.index}"]
			}
			resource "a" "plain" { provider = a.west }
			module "m" {
			  source    = "./m"
			  providers = { a = a.by["east"], a.far = a.by["north"] }
			}`,
		"m/a.tf": `resource "a_thing" "near" {}` + "\n" + `resource "a_thing" "far" { provider = a.far }`,
	}).ProviderKeys()
	file, diags := hclsyntax.ParseConfig([]byte(strings.ReplaceAll(blocks, "tostring", "")), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags, blocks)
	}
	body, locals := file.Body.(*hclsyntax.Body), map[string]cty.Value{}
	for name, local := range body.Blocks[0].Body.Attributes {
		locals[name] = constant(local.Expr)
	}
	value, diags := body.Blocks[1].Body.Attributes["value"].Expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{
		"local": cty.ObjectVal(locals), "a": cty.ObjectVal(map[string]cty.Value{"counted": cty.ListVal([]cty.Value{cty.True})}),
	}})
	got, _ := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	const want = `{"a.counted":{"0":"zone-0"},"a.each":{"web":"west"},"module.m.a_thing.far":{"":"north"},"module.m.a_thing.near":{"":"east"}}`
	if string(got) != want {
		t.Errorf("got %s, %v", got, diags)
	}
}

package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// A parsed file has a path that is relative to the root module, if its module's is.
type parsed struct {
	path string
	*hcl.File
}

// IsLoaded reports whether some engine would take a file of this name as a part of its folder's module.
func IsLoaded(name string) bool {
	kind := filepath.Ext(strings.TrimSuffix(name, ".json"))
	return !strings.HasPrefix(name, ".") && (kind == ".tf" || kind == ".tofu")
}

// tofuName gives the name of the file that hides this one from OpenTofu: x.tofu for x.tf, and x.tofu.json for
// x.tf.json. For a file that only OpenTofu loads, it gives the same name.
func tofuName(name string) string {
	stem := strings.TrimSuffix(name, ".json")
	return strings.TrimSuffix(stem, filepath.Ext(stem)) + ".tofu" + name[len(stem):]
}

// Visible gives the path under which the engine loads a file: its own, unless another file would hide that.
func (c *Config) Visible(path string) string {
	if _, err := os.Stat(c.Path(tofuName(path))); err == nil && c.OpenTofu {
		return tofuName(path)
	}
	return path
}

func isOverride(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), ".json")
	return strings.HasSuffix("_"+strings.TrimSuffix(stem, filepath.Ext(stem)), "_override")
}

// parseFolder gives a module's files in the order in which the engine merges them, with the overrides last.
func (r reader) parseFolder(folder string) []parsed {
	entries, _ := os.ReadDir(r.Path(folder)) // The manifest still lists modules that have gone.
	var paths []string
	for _, entry := range entries {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	for path := range r.inPlace {
		if filepath.Dir(path) == folder && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	var files, overrides []parsed
	for _, path := range paths {
		isForOtherEngine := !r.OpenTofu && tofuName(path) == path
		isHidden := isForOtherEngine || r.Visible(path) != path
		if isHidden || !IsLoaded(filepath.Base(path)) {
			continue
		}
		text, err := r.Text(path)
		if err != nil {
			continue
		}
		if isOverride(path) {
			overrides = append(overrides, parse(path, []byte(text)))
		} else {
			files = append(files, parse(path, []byte(text)))
		}
	}
	return append(files, overrides...)
}

func parse(path string, text []byte) parsed {
	file := parsed{path: path}
	if strings.HasSuffix(path, ".json") {
		file.File, _ = hcljson.Parse(text, path)
	} else {
		file.File, _ = hclsyntax.ParseConfig(text, path, hcl.InitialPos)
	}
	return file
}

// A declaration is a block, followed by those that override it.
type declaration struct{ blocks hcl.Blocks }

// declarations gives a module's blocks of one type, by their labels with dots between them.
func (m *Module) declarations(kind string, labels ...string) map[string]*declaration {
	all := map[string]*declaration{}
	for _, block := range m.blocks(kind, labels...) {
		name := strings.Join(block.Labels, ".")
		all[name] = cmp.Or(all[name], &declaration{})
		all[name].blocks = append(all[name].blocks, block)
	}
	return all
}

// argument gives the expression that holds for an argument, or nil.
func (d *declaration) argument(name string) hcl.Expression {
	for _, block := range slices.Backward(d.blocks) {
		if expression := argument(block.Body, name); expression != nil {
			return expression
		}
	}
	return nil
}

// nested gives the blocks of one type within a declaration, such as lifecycle, as one.
func (d *declaration) nested(kind string) *declaration {
	inner := &declaration{}
	for _, block := range d.blocks {
		inner.blocks = append(inner.blocks, blocks(block.Body, kind)...)
	}
	return inner
}

func (m *Module) blocks(kind string, labels ...string) hcl.Blocks {
	var all hcl.Blocks
	for _, file := range m.files {
		all = append(all, blocks(file.Body, kind, labels...)...)
	}
	return all
}

// blocks gives a body's blocks of one type, in either syntax.
func blocks(body hcl.Body, kind string, labels ...string) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: kind, LabelNames: labels}}})
	return content.Blocks
}

// argument gives an argument's expression, or nil.
func argument(body hcl.Body, name string) hcl.Expression {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	if attribute := content.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// constant gives an expression's value, or null if there is no expression or it is not a constant.
func constant(expression hcl.Expression) cty.Value {
	if expression != nil {
		if v, diags := expression.Value(nil); !diags.HasErrors() {
			return v
		}
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// textOf gives an expression's value if it is a constant string.
func textOf(expression hcl.Expression) string {
	if v := constant(expression); v.Type() == cty.String && !v.IsNull() {
		return v.AsString()
	}
	return ""
}

func isTrue(expression hcl.Expression) bool {
	return constant(expression).RawEquals(cty.True) || textOf(expression) == "true"
}

package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// filesLike gives the files, other than the configuration's own, that a path in a module may name: those that start
// with as much of it as is known without a plan.
func (c *Config) filesLike(m *Module, path hcl.Expression) []string {
	folder, start := filepath.Split(knownStart(m, path))
	entries, _ := os.ReadDir(c.Path(folder)) // A folder that is not there has no files.
	var files []string
	for _, entry := range entries {
		isData := !entry.IsDir() && !IsLoaded(entry.Name())
		if isData && strings.HasPrefix(entry.Name(), start) {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

// knownStart gives as much of a path as is known without a plan: "./build/" of "${path.module}/build/${var.name}".
func knownStart(m *Module, path hcl.Expression) string {
	template, ok := path.(*hclsyntax.TemplateExpr)
	if !ok {
		return textOf(path)
	}
	folders := cty.ObjectVal(map[string]cty.Value{"module": cty.StringVal(m.Folder), "root": cty.StringVal(".")})
	var start strings.Builder
	for _, part := range template.Parts {
		v, diags := part.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"path": folders}})
		if isText := v.Type() == cty.String && !v.IsNull(); diags.HasErrors() || !isText {
			break
		}
		start.WriteString(v.AsString())
	}
	return start.String()
}

const archiveType = "archive_file"

// Archives gives the folders in which a plan writes archives, as far as the source shows them.
func (c *Config) Archives() []string {
	var folders []string
	for _, m := range c.folders() {
		for _, block := range m.blocks("data", "type", "name") {
			if output := argument(block.Body, "output_path"); output != nil && block.Labels[0] == archiveType {
				folders = append(folders, m.Folder, filepath.Dir(knownStart(m, output)))
			}
		}
	}
	// An absolute path leads out of any copy, to the very archive that the user's own plan writes.
	return slices.DeleteFunc(folders, filepath.IsAbs)
}

package source

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// A Copy says how to edit a configuration, so that it plans in a scratch folder as it would in its own.
type Copy struct {
	// WorkingDir is the root module's folder as the user's shell has it, which may be through a link.
	WorkingDir string
	// LiftsConditions switches off preconditions, postconditions and validations, which a wrong guess could trip.
	LiftsConditions bool
}

// Edited gives the files that differ in a copy, by their paths. Every line keeps its number.
func (c *Config) Edited(how Copy) map[string]string {
	files := map[string]string{}
	maps.Copy(files, c.inPlace)
	for _, m := range c.folders() {
		for _, file := range m.files {
			e := editor{Copy: how, config: c, module: m, files: files}
			e.editFile(file)
			if len(e.edits) > 0 {
				files[file.path] = e.apply(file.Bytes)
			}
		}
	}
	return files
}

// folders gives one module for each folder.
func (c *Config) folders() map[string]*Module {
	folders := map[string]*Module{}
	for m := range maps.Values(c.Modules) {
		folders[m.Folder] = m
	}
	return folders
}

// An editor gathers the edits of one text.
type editor struct {
	Copy
	config *Config
	module *Module
	edits
	// files takes the templates that the text leads to.
	files map[string]string
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// editFile gathers the edits of a configuration file. In JSON, each string is a template of its own.
func (e *editor) editFile(file parsed) {
	for _, resource := range blocks(file.Body, "resource", "type", "name") {
		for _, lifecycle := range blocks(resource.Body, "lifecycle") {
			// It would fail every plan that lacks a move.
			if value := argument(lifecycle.Body, "prevent_destroy"); value != nil {
				e.replace(value.Range(), "false")
			}
		}
	}
	if body, isNative := file.Body.(*hclsyntax.Body); isNative {
		_ = hclsyntax.VisitAll(body, e.visit) // It only passes on what visit gives.
		return
	}
	for _, span := range jsonString.FindAllIndex(file.Bytes, -1) {
		var template string
		if json.Unmarshal(file.Bytes[span[0]:span[1]], &template) != nil || !strings.Contains(template, "{") {
			continue
		}
		if edited := e.editTemplate(template); edited != template {
			text, _ := json.Marshal(edited) // Any string can be spelt.
			e.edits = append(e.edits, edit{span[0], span[1], string(text)})
		}
	}
}

func (e editor) editTemplate(text string) string {
	e.edits = nil
	if template, diags := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
		_ = hclsyntax.VisitAll(template, e.visit) // It only passes on what visit gives.
	}
	return e.apply([]byte(text))
}

func (e *editor) visit(node hclsyntax.Node) hcl.Diagnostics {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		e.visitCall(node)
	case *hclsyntax.Block:
		e.visitBlock(node)
	case *hclsyntax.ScopeTraversalExpr:
		// The copy of such a module has another absolute path.
		if filepath.IsAbs(e.module.Folder) && dotted(node) == "path.module" {
			e.replace(node.Range(), fault.Literal(filepath.ToSlash(e.module.Folder)))
		}
	}
	return nil
}

func (e *editor) visitCall(call *hclsyntax.FunctionCallExpr) {
	if len(call.Args) == 0 || call.ExpandFinal {
		return
	}
	switch strings.TrimPrefix(call.Name, "core::") {
	case "abspath":
		e.anchor(call.Args[0])
	case "templatefile":
		for _, path := range e.config.filesLike(e.module, call.Args[0]) {
			text, _ := os.ReadFile(e.config.Path(path)) // The engine reports one that it needs and cannot read.
			if _, isDone := e.files[path]; isDone || !strings.Contains(string(text), "abspath(") {
				continue
			}
			e.files[path] = "" // A template may call itself.
			e.files[path] = e.editTemplate(string(text))
		}
	}
}

func (e *editor) visitBlock(block *hclsyntax.Block) {
	attributes := block.Body.Attributes
	switch block.Type {
	case "precondition", "postcondition", "validation":
		if condition := attributes["condition"]; condition != nil && e.LiftsConditions {
			// The engine refuses a condition that refers to nothing, so the old one stays.
			e.wrap(condition.Expr.Range(), "(true || can(", "))")
		}
	case "data":
		// An archive of the copy's links would differ from one of the user's files.
		for _, name := range []string{"source_dir", "source_file"} {
			if source := attributes[name]; source != nil && slices.Index(block.Labels, archiveType) == 0 {
				e.wrap(source.Expr.Range(), "try(", ", null)")
				e.anchor(source.Expr)
			}
		}
	}
}

// anchor makes a path that is relative start from the user's folder, and not from the copy.
func (e *editor) anchor(path hcl.Expression) {
	const relative = `/^([^/\\]([^:].*)?)?$/`
	start := strings.ReplaceAll(filepath.ToSlash(e.WorkingDir), "$", "$$")
	e.wrap(path.Range(), "replace(", fmt.Sprintf(", %s, %s)", fault.Literal(relative), fault.Literal(start+"/$0")))
}

// Readdressing gives override files, by path, that let every allocation follow its range. Until the moves are
// written, a range may be unknown or be another block, and an allocation in it would fail the plan.
func (c *Config) Readdressing() map[string]string {
	files := map[string]string{}
	for folder, m := range c.folders() {
		for _, block := range m.blocks("resource", "type", "name") {
			if kind := kinds.Of(block.Labels[0]); kind != nil && len(kind.Networks) > 0 {
				path := filepath.Join(folder, "zz_stablekeys_ranges_override.tf")
				files[path] += fmt.Sprintf("resource %q %q { %s = true }\n", block.Labels[0], block.Labels[1], kinds.AllowReaddress)
			}
		}
	}
	return files
}

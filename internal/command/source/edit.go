package source

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A File has something that would spoil a plan in a scratch copy of its folder.
type File struct {
	Path string
	text []byte
	// protections are the values of prevent_destroy, which would fail every plan that lacks a move.
	protections []hcl.Range
	// absolutePaths are the calls of abspath, which would give paths in the copy and so a false replacement.
	absolutePaths []hcl.Range
	// conditions are those of preconditions, postconditions and validations, which a wrong guess could trip.
	conditions []hcl.Range
}

// Edited gives the text for a copy whose paths all start with prefix. Every line keeps its number.
func (f File) Edited(prefix string, isProbe bool) []byte {
	type edit struct {
		start, end int
		text       string
	}
	var edits []edit
	// Of two texts at one offset, the later goes in front. So a condition's go outside those of a call in it.
	wrap := func(ranges []hcl.Range, before, after string) {
		for _, r := range ranges {
			edits = slices.Insert(edits, 0, edit{r.End.Byte, r.End.Byte, after})
			edits = append(edits, edit{r.Start.Byte, r.Start.Byte, before})
		}
	}
	for _, r := range f.protections {
		edits = append(edits, edit{r.Start.Byte, r.End.Byte, "false"})
	}
	wrap(f.absolutePaths, "trimprefix(", ", "+fault.Literal(prefix)+")")
	if isProbe {
		// The engine refuses a condition that refers to nothing, so the old one stays.
		wrap(f.conditions, "(true || can(", "))")
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return b.start - a.start })
	text := slices.Clone(f.text)
	for _, e := range edits {
		text = slices.Replace(text, e.start, e.end, []byte(e.text)...)
	}
	return text
}

// Readdressing gives override files, by path, that let every allocation follow its range. Until the moves are
// written, a range may be unknown or be another block, and an allocation in it would fail the plan.
func (c *Config) Readdressing() map[string]string {
	files := map[string]string{}
	for folder, allocations := range c.readdressable {
		path := filepath.Join(folder, "zz_stablekeys_ranges_override.tf")
		for _, labels := range allocations {
			files[path] += fmt.Sprintf("resource %q %q { allow_readdress = true }\n", labels[0], labels[1])
		}
	}
	return files
}

// addModule reads the files of a module that is called under each of some prefixes.
func (c *Config) addModule(files []parsed, prefixes []string) {
	for _, each := range files {
		file := File{Path: each.path, text: each.Bytes}
		for _, resource := range blocks(each.Body, "resource", "type", "name") {
			if kind := resource.Labels[0]; kind == "stablekeys_subnet_allocation" || kind == "stablekeys_host_allocation" {
				c.readdressable[filepath.Dir(each.path)] = append(c.readdressable[filepath.Dir(each.path)], resource.Labels)
			}
			for _, lifecycle := range blocks(resource.Body, "lifecycle") {
				if value := argument(lifecycle.Body, "prevent_destroy"); value != nil {
					file.protections = append(file.protections, value.Range())
				}
				for _, prefix := range prefixes {
					block := prefix + resource.Labels[0] + "." + resource.Labels[1]
					c.Ignored[block] = append(c.Ignored[block], ignored(argument(lifecycle.Body, "ignore_changes"))...)
				}
			}
		}
		if body, isNative := each.Body.(*hclsyntax.Body); isNative {
			_ = hclsyntax.VisitAll(body, file.visit) // It only passes on what visit gives.
		}
		if len(file.protections)+len(file.absolutePaths)+len(file.conditions) > 0 {
			c.Files = append(c.Files, file)
		}
	}
}

func (f *File) visit(node hclsyntax.Node) hcl.Diagnostics {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		if node.Name == "abspath" || node.Name == "core::abspath" {
			f.absolutePaths = append(f.absolutePaths, node.Range())
		}
	case *hclsyntax.Block:
		condition := node.Body.Attributes["condition"]
		if condition != nil && slices.Contains([]string{"precondition", "postcondition", "validation"}, node.Type) {
			f.conditions = append(f.conditions, condition.Expr.Range())
		}
	}
	return nil
}

// ignored gives the attributes that an ignore_changes names, wholly or in part.
func ignored(expression hcl.Expression) []string {
	if expression == nil {
		return nil
	}
	if hcl.ExprAsKeyword(expression) == "all" {
		return []string{plan.Everything}
	}
	var names []string
	elements, _ := hcl.ExprList(expression)
	for _, element := range elements {
		if steps, diags := hcl.AbsTraversalForExpr(element); diags.HasErrors() {
			names = append(names, textOf(element))
		} else {
			names = append(names, steps.RootName())
		}
	}
	return names
}

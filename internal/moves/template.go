package moves

import (
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// A Template is the address of a resource's or a module's instances, with a gap for the key.
type Template struct {
	// before and after are the text around the key and its brackets, each in one spelling.
	before, after string
	module        bool
}

// mark shows where the key goes.
const mark = "[{key}]"

// stringOrMark matches quoted keys too, so that the mark's text in one of them stays text.
var stringOrMark = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + regexp.QuoteMeta(mark))

// ParseTemplate accepts any number of module calls, each with an instance key or not, and then perhaps a
// managed resource. The last thing named has no instance key, unless the mark has come before.
func ParseTemplate(source pattern.Source) (Template, *fault.Fault) {
	if f := limit.PatternSize(source.Place, len(source.Text)); f != nil {
		return Template{}, f
	}
	text, markAt := []byte(source.Text), -1
	for _, match := range stringOrMark.FindAllIndex(text, -1) {
		if text[match[0]] != '[' {
			continue
		}
		if markAt >= 0 {
			return Template{}, source.Fault("has %s twice. Keep it where the instances' key goes, and write any other key out.", mark)
		}
		markAt = match[0]
		copy(text[markAt:], `["key"]`)
	}
	malformed := source.Fault(`is not the address of a resource or module. Write one such as "aws_subnet.this", "module.network" or "module.bucket%s.aws_s3_bucket.this".`, mark)
	steps, diags := hclsyntax.ParseTraversalAbs(text, "", hcl.InitialPos)
	if diags.HasErrors() {
		return Template{}, malformed
	}

	var a Template
	for half := &a.before; len(steps) > 0; {
		kind, name := nameAt(steps, 0), nameAt(steps, 1)
		switch {
		case kind == "", name == "":
			return Template{}, malformed
		case a.before != "" && !a.module: // Nothing comes after the resource.
			return Template{}, malformed
		case slices.Contains([]string{"data", "ephemeral", "var", "local", "each", "count"}, kind):
			return Template{}, source.Fault("cannot be moved: only a managed resource or a module has instances to keep.")
		case a.before != "":
			*half += "."
		}
		*half, a.module, steps = *half+kind+"."+name, kind == "module", steps[2:]
		if len(steps) == 0 {
			break
		}
		index, isIndex := steps[0].(hcl.TraverseIndex)
		switch {
		case !isIndex:
			continue
		case index.SrcRange.Start.Byte == markAt:
			half = &a.after
		case len(steps) == 1 && markAt < 0:
			return Template{}, source.Fault("ends in an instance key. Leave it out: the keys come from renames. If they go elsewhere, mark that place with %s.", mark)
		case index.Key.Type() == cty.String:
			*half += "[" + fault.Literal(index.Key.AsString()) + "]"
		default:
			number, f := value.At(index.Key, source.Place).Whole()
			if f != nil {
				return Template{}, malformed
			}
			*half += "[" + number.String() + "]"
		}
		steps = steps[1:]
	}
	return a, nil
}

// nameAt gives a step's name, or "" if it has none or there is no such step.
func nameAt(steps hcl.Traversal, i int) string {
	if i < len(steps) {
		switch step := steps[i].(type) {
		case hcl.TraverseRoot:
			return step.Name
		case hcl.TraverseAttr:
			return step.Name
		}
	}
	return ""
}

// instance spells the address of one instance, whose key is given in HCL.
func (a Template) instance(key string) string { return a.before + "[" + key + "]" + a.after }

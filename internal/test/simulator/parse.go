package simulator

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

type module struct {
	blocks  []*hclsyntax.Block
	moved   []moves.Move
	removed []string
}

func parse(config Config) (map[string]*module, error) {
	modules := map[string]*module{}
	for source, text := range config {
		file, diags := hclsyntax.ParseConfig([]byte(text), source, hcl.InitialPos)
		if diags.HasErrors() {
			return nil, diags
		}
		m := &module{blocks: file.Body.(*hclsyntax.Body).Blocks}
		for _, block := range m.blocks {
			spelt := func(name string) string {
				return string(block.Body.Attributes[name].Expr.Range().SliceBytes(file.Bytes))
			}
			switch block.Type {
			case "moved":
				m.moved = append(m.moved, moves.Move{From: spelt("from"), To: spelt("to")})
			case "removed":
				m.removed = append(m.removed, spelt("from"))
			}
		}
		modules[source] = m
	}
	return modules, nil
}

// arguments gives a block's attributes, less those that the engine reads itself.
func arguments(block *hclsyntax.Block) hclsyntax.Attributes {
	all := maps.Clone(block.Body.Attributes)
	for _, name := range []string{"count", "for_each", "source"} {
		delete(all, name)
	}
	return all
}

func sourceOf(call *hclsyntax.Block) string {
	source, _ := call.Body.Attributes["source"].Expr.Value(nil)
	return source.AsString()
}

// describe gives what a plan says of a module's configuration.
func describe(modules map[string]*module, source string) *tfjson.ConfigModule {
	described := &tfjson.ConfigModule{ModuleCalls: map[string]*tfjson.ModuleCall{}}
	for _, block := range modules[source].blocks {
		switch block.Type {
		case "module":
			described.ModuleCalls[block.Labels[0]] = &tfjson.ModuleCall{Module: describe(modules, sourceOf(block))}
		case "resource":
			resource := &tfjson.ConfigResource{
				Address: strings.Join(block.Labels, "."), Mode: tfjson.ManagedResourceMode, Type: block.Labels[0], Name: block.Labels[1],
				Expressions: map[string]*tfjson.Expression{},
			}
			for name, attribute := range arguments(block) {
				resource.Expressions[name] = &tfjson.Expression{ExpressionData: &tfjson.ExpressionData{References: references(attribute.Expr)}}
			}
			described.Resources = append(described.Resources, resource)
		}
	}
	return described
}

func references(expression hcl.Expression) []string {
	all := []string{"each.key"} // An expression without any would need a constant value.
	for _, steps := range expression.Variables() {
		if len(steps) > 1 {
			if name, ok := steps[1].(hcl.TraverseAttr); ok {
				all = append(all, steps.RootName()+"."+name.Name)
			}
		}
	}
	return all
}

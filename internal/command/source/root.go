package source

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Root is what the root module declares.
type Root struct {
	// Backend is the type of its backend, or "cloud", or empty.
	Backend string
	// Requirements says that it has a required_providers block, of which there may be only one.
	Requirements bool
	// HasConstants says that it has a variable with const = true, which Terraform needs before it loads any module.
	HasConstants bool
}

// IsRemote reports whether plans may run elsewhere.
func (r Root) IsRemote() bool { return r.Backend == "cloud" || r.Backend == "remote" }

func readRoot(m *Module) Root {
	var root Root
	// An override comes later, and its backend takes the place of a cloud block too.
	for _, settings := range m.blocks("terraform") {
		if len(blocks(settings.Body, "cloud")) > 0 {
			root.Backend = "cloud"
		}
		for _, backend := range blocks(settings.Body, "backend", "type") {
			root.Backend = backend.Labels[0]
		}
		root.Requirements = root.Requirements || len(blocks(settings.Body, "required_providers")) > 0
	}
	for _, variable := range m.declarations("variable", "name") {
		root.HasConstants = root.HasConstants || isTrue(variable.argument("const"))
	}
	return root
}

// ProviderName gives the module's name for our provider, if it requires that.
func (m *Module) ProviderName() string {
	for _, settings := range m.blocks("terraform") {
		for _, block := range blocks(settings.Body, "required_providers") {
			requirements, _ := block.Body.JustAttributes()
			for name, requirement := range requirements {
				pairs, _ := hcl.ExprMap(requirement.Expr)
				for _, pair := range pairs {
					if textOf(pair.Key) == "source" && strings.HasSuffix(textOf(pair.Value), "/stablekeys") {
						return name
					}
				}
			}
		}
	}
	return ""
}

// ProviderFile gives the file with the block that configures our provider under an alias, or under none, if there is one.
func (m *Module) ProviderFile(alias string) string {
	name := m.ProviderName()
	for _, block := range m.blocks("provider", "name") {
		if block.Labels[0] == name && textOf(argument(block.Body, "alias")) == alias {
			return block.DefRange.Filename
		}
	}
	return ""
}

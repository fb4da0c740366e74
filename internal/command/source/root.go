package source

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Root is what the root module declares.
type Root struct {
	// Remote says that it has a cloud block or the remote backend.
	Remote bool
	// Requirements says that it has a required_providers block, of which there may be only one.
	Requirements bool
	// Provider is its name for our provider, if it requires that.
	Provider string
	// ProviderFile is the file with the block that configures our provider, if there is one.
	ProviderFile string
}

func readRoot(files []parsed) Root {
	var root Root
	for _, file := range files {
		for _, settings := range blocks(file.Body, "terraform") {
			root.readSettings(settings.Body)
		}
	}
	for _, file := range files {
		for _, block := range blocks(file.Body, "provider", "name") {
			if block.Labels[0] == root.Provider && argument(block.Body, "alias") == nil {
				root.ProviderFile = file.path
			}
		}
	}
	return root
}

func (r *Root) readSettings(body hcl.Body) {
	r.Remote = r.Remote || len(blocks(body, "cloud")) > 0
	for _, backend := range blocks(body, "backend", "type") {
		r.Remote = r.Remote || backend.Labels[0] == "remote"
	}
	for _, block := range blocks(body, "required_providers") {
		r.Requirements = true
		requirements, _ := block.Body.JustAttributes()
		for name, requirement := range requirements {
			pairs, _ := hcl.ExprMap(requirement.Expr)
			for _, pair := range pairs {
				if textOf(pair.Key) == "source" && strings.HasSuffix(textOf(pair.Value), "/stablekeys") {
					r.Provider = name
				}
			}
		}
	}
}

// textOf gives an expression's value if it is a constant string.
func textOf(expression hcl.Expression) string {
	if v, diags := expression.Value(nil); !diags.HasErrors() && v.Type() == cty.String && !v.IsNull() {
		return v.AsString()
	}
	return ""
}

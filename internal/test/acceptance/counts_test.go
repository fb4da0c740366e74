package acceptance

import "testing"

// The guide's pools, with a resource for each node.
func TestAPoolGrowsAndNoOtherNodeIsTouched(t *testing.T) {
	w := newWorkspace(t, read(examples, "guides/node-pools/main.tf")+`
		resource "terraform_data" "node" {
			for_each = local.nodes
			input    = each.value.node
		}`)
	w.change(actions{`node["db/1"]`: "create", `node["web/1"]`: "create", `node["web/2"]`: "create"})
	w.edit("main.tf", "db = { count = 1 }", "db = { count = 2 }")
	w.change(actions{`node["db/2"]`: "create"})
}

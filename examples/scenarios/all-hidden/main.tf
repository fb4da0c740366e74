locals {
  tree  = { dev = { token = sensitive("example-token-dev") } }
  nodes = provider::stablekeys::flatten_tree(local.tree)
}

resource "terraform_data" "secret" {
  for_each = { for key in nonsensitive(keys(local.nodes)) : key => local.nodes[key] }
  input    = each.value.node
}

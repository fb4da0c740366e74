terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  tree = { company = { roles = ["auditor"], folders = { labs = { roles = ["editor"] } } } }

  folders = provider::stablekeys::flatten_tree(local.tree, {
    children = "folders"
    inherit  = ["roles"]
    lists    = "union"
  })
}

resource "terraform_data" "folder" {
  for_each = local.folders
  input    = { name = each.value.name, parent = each.value.parent_key, roles = each.value.node.roles }
}

output "folders" { value = local.folders }

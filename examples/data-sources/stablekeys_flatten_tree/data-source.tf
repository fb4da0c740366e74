terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  tree = [{ name = "company", folders = [{ name = "labs", owner = "ada" }] }]
}

data "stablekeys_flatten_tree" "folders" {
  input     = local.tree
  children  = "folders"
  name      = "name"
  sensitive = false
}

resource "terraform_data" "folder" {
  for_each = data.stablekeys_flatten_tree.folders.result
  input    = { name = each.value.name, parent = each.value.parent_key }
}

output "folders" { value = data.stablekeys_flatten_tree.folders.result }

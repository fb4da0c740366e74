locals {
  tree = [{ name = "company", folders = [{ name = "labs", owner = "ada" }] }]

  folders = provider::stablekeys::flatten_tree(local.tree, { children = "folders", name = "name" })
}

resource "terraform_data" "folder" {
  for_each = local.folders
  input    = { name = each.value.name, parent = each.value.parent_key }
}

output "folders" { value = local.folders }

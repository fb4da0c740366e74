data "stablekeys_flatten_tree" "folders" {
  input      = [{ name = "company", folders = [{ name = "labs", owner = "ada" }] }]
  children   = "folders"
  name       = "name"
  attributes = { node = ["name", "folders", "owner"] } # Without it, a misspelt "folders" would drop a branch.
  sensitive  = false
}

resource "terraform_data" "folder" {
  for_each = data.stablekeys_flatten_tree.folders.result
  input    = { name = each.value.name, parent = each.value.parent_key }
}

output "folders" { value = data.stablekeys_flatten_tree.folders.result }

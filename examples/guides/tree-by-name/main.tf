locals {
  teams = { engineering = { platform = { storage = {} } } }

  parents = provider::stablekeys::flatten_tree(local.teams, { key = "{node}", value = "parent_key" })
}

output "parents" { value = local.parents }

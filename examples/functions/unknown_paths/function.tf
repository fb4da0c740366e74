terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

# Stands in for a directory whose members are read during apply.
resource "terraform_data" "directory" { input = ["ada"] }

locals {
  groups = {
    analysts = { id = terraform_data.directory.id, members = ["bo"] }
    oncall   = { id = "7", members = terraform_data.directory.output }
  }
  path = "{group}.members.{user}"

  memberships = provider::stablekeys::flatten_map(local.groups, local.path)
  blocking    = provider::stablekeys::unknown_paths(local.groups, { path = local.path })
}

check "keys_are_known" {
  assert {
    condition     = length(local.blocking) == 0
    error_message = "The keys wait for: ${join(", ", local.blocking)}."
  }
}

resource "terraform_data" "membership" {
  for_each = local.memberships
}

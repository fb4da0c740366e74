variable "members" { default = { analysts = ["ada", "bo"], oncall = ["ada"] } }

resource "terraform_data" "group" {
  for_each = var.members
  input    = each.value
}

locals {
  groups = { for name, group in terraform_data.group : name => { id = group.id, members = group.output } }

  users    = provider::stablekeys::group_map(local.groups, "{group}.members.{user}", "{user}")
  blocking = provider::stablekeys::unknown_paths(local.groups, { path = "{group}.members.{user}", key = "{user}" })
}

check "keys_are_known" {
  assert {
    condition     = length(local.blocking) == 0
    error_message = "The keys wait for: ${join(", ", local.blocking)}."
  }
}

resource "terraform_data" "user" { for_each = local.users }

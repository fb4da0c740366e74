# The members' names are read back from the groups, so they are unknown until apply. No provider can make
# keys from them, and this plan fails. The check says which places are to blame.
variable "members" {
  type    = map(list(string))
  default = { analysts = ["ada", "bo"], oncall = ["ada"] }
}

resource "terraform_data" "group" {
  for_each = var.members
  input    = each.value
}

locals {
  # The cure: take the names from where they are known, with members = var.members[name].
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

resource "terraform_data" "user" {
  for_each = local.users
}

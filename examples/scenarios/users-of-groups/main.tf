# Directory groups list their members, and a person may be in several. One user for each person, with that
# person's groups. The groups' ids are unknown until apply, which is fine: they decide no key.
variable "members" {
  type    = map(list(string))
  default = { analysts = ["ada", "bo"], oncall = ["ada"] }
}

resource "terraform_data" "group" {
  for_each = var.members
  input    = each.value
}

locals {
  groups = { for name, group in terraform_data.group : name => { id = group.id, members = var.members[name] } }
  users  = provider::stablekeys::group_map(local.groups, "{group}.members.{user}", "{user}")
}

resource "terraform_data" "user" {
  for_each = local.users
  input    = { groups = each.value[*].group_key, group_ids = each.value[*].group.id }
}

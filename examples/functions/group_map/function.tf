terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  members = { analysts = ["ada", "bo"], oncall = ["ada"] }

  groups_of = provider::stablekeys::group_map(local.members, "{group}.{user}", "{user}", { value = "group_key" })
}

resource "terraform_data" "user" {
  for_each = local.groups_of
  input    = { name = each.key, groups = each.value }
}

output "groups_of" { value = local.groups_of }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  members = { analysts = ["ada", "bo"], oncall = ["ada"] }
}

data "stablekeys_group_map" "groups_of" {
  input     = local.members
  path      = "{group}.{user}"
  key       = "{user}"
  value     = "group_key"
  sensitive = false
}

resource "terraform_data" "user" {
  for_each = data.stablekeys_group_map.groups_of.result
  input    = { name = each.key, groups = each.value }
}

output "groups_of" { value = data.stablekeys_group_map.groups_of.result }

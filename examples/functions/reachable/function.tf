terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  # Each group lists the groups that it holds.
  groups = {
    staff     = { groups = ["engineers"] }
    engineers = { groups = ["oncall"] }
    oncall    = {}
  }

  holds = provider::stablekeys::reachable(local.groups, "groups?", { omit = ["from", "to"] })
}

resource "terraform_data" "link" {
  for_each = local.holds
  input    = { group = each.value.from_key, member = each.value.to_key }
}

output "holds" { value = local.holds }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  wanted = { web = "Birch Mill/live/web", exports = "Birch Mill/live/monthly-exports" }
}

data "stablekeys_safe_names" "balancers" {
  names      = local.wanted
  max_length = 24
  allowed    = "a-z0-9-"
}

resource "terraform_data" "balancer" {
  for_each = data.stablekeys_safe_names.balancers.result
  input    = each.value
}

output "names" { value = data.stablekeys_safe_names.balancers.result }

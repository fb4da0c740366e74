terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  wanted = { web = "Birch Mill/live/web", exports = "Birch Mill/live/monthly-exports" }

  # A load balancer's name has at most 32 characters. These leave room for a suffix.
  names = provider::stablekeys::safe_names(local.wanted, 24, { allowed = "a-z0-9-" })
}

resource "terraform_data" "balancer" {
  for_each = local.names
  input    = each.value
}

output "names" { value = local.names }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  hubs = { maple = "vpc-1", birch = "vpc-2", cedar = "vpc-3" }

  peerings = provider::stablekeys::mesh(local.hubs, { directed = false })
}

resource "terraform_data" "peering" {
  for_each = local.peerings
  input    = { vpc_id = each.value.from, peer_vpc_id = each.value.to }
}

output "peerings" { value = local.peerings }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  hubs = { maple = "vpc-1", birch = "vpc-2", cedar = "vpc-3" }
}

data "stablekeys_mesh" "peerings" {
  nodes     = local.hubs
  directed  = false
  sensitive = false
}

resource "terraform_data" "peering" {
  for_each = data.stablekeys_mesh.peerings.result
  input    = { vpc_id = each.value.from, peer_vpc_id = each.value.to }
}

output "peerings" { value = data.stablekeys_mesh.peerings.result }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  networks = {
    hub = {
      base_cidr_block = "10.0.0.0/16"
      subnets         = { web = "10.0.0.0/24", db = { prefix_length = 26, netnum = 8 } }
    }
  }

  subnets = provider::stablekeys::subnet_pairs(local.networks, { omit = ["network", "subnet"] })
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
  input    = each.value.cidr_block
}

output "subnets" { value = local.subnets }

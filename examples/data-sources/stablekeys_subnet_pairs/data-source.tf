terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  # A call of hashicorp/subnets/cidr with for_each has this shape, so "networks = module.addresses" works too.
  networks = {
    hub = {
      base_cidr_block = "10.0.0.0/16"
      networks        = [{ name = "app", cidr_block = "10.0.0.0/24" }, { name = "db", cidr_block = "10.0.1.0/24" }]
    }
  }
}

data "stablekeys_subnet_pairs" "all" {
  networks = local.networks
  omit     = ["network", "subnet"]
}

resource "terraform_data" "subnet" {
  for_each = data.stablekeys_subnet_pairs.all.result
  input    = each.value.cidr_block
}

output "subnets" { value = data.stablekeys_subnet_pairs.all.result }

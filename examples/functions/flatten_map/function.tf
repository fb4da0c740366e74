terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  vpcs = {
    hub  = { region = "north", subnets = { web = { cidr = "10.0.1.0/24" } } }
    shop = { region = "south", subnets = { db = { cidr = "10.1.2.0/24" } } }
  }

  subnets = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.subnets.{subnet}")
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
  input    = { region = each.value.vpc.region, cidr = each.value.subnet.cidr }
}

output "subnets" { value = local.subnets }

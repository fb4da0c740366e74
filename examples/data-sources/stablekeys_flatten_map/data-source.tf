terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  # The outputs of a module with for_each have this shape, so "workloads = module.addresses" works too.
  workloads = {
    hub  = { networks = [{ name = "app", cidr_block = "10.0.0.0/24" }, { name = "db", cidr_block = "10.0.1.0/24" }] }
    shop = { networks = [{ name = "app", cidr_block = "10.1.0.0/24" }, { name = "db", cidr_block = "10.1.1.0/24" }] }
  }
}

data "stablekeys_flatten_map" "subnets" {
  input     = local.workloads
  path      = "{workload}.networks.{subnet:name}"
  value     = { workload = "workload_key", cidr = "subnet.cidr_block" }
  sensitive = false
}

resource "terraform_data" "subnet" {
  for_each = data.stablekeys_flatten_map.subnets.result
  input    = each.value.cidr
}

output "subnets" { value = data.stablekeys_flatten_map.subnets.result }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  vpcs = {
    hub = { subnets = { app = { tier = "private" }, web = { tier = "public" } } }
    lab = { subnets = {} }
  }

  why = provider::stablekeys::explain("flatten_map", local.vpcs, "{vpc}.subnets.{subnet}", {
    where = { "subnet.tier" = "private" }
  })
}

output "why" { value = local.why }

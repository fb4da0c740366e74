locals {
  nats = { first = { vpc = "shop", zone = "a" }, second = { vpc = "shop", zone = "b" } }
  vpcs = { shop = { subnets = { app = { zone = "a" }, db = { zone = "b" } } } }

  routes = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.subnets.{subnet}", {
    join  = { nat = { from = local.nats, on = { vpc = "{vpc}", zone = "{subnet.zone}" } } }
    value = { zone = "nat.zone", nat_key = "nat_key" }
  })
}

resource "terraform_data" "nat" { for_each = local.nats }

resource "terraform_data" "route" {
  for_each = local.routes
  input    = terraform_data.nat[each.value.nat_key].id
}

output "routes" { value = local.routes }

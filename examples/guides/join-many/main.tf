locals {
  hubs   = { birch = { region = "north" }, cedar = { region = "north" }, maple = { region = "south" } }
  spokes = { shop = { region = "north" }, lab = { region = "south" } }

  peerings = provider::stablekeys::flatten_map(local.spokes, "{spoke}", {
    join  = { hub = { from = local.hubs, on = { region = "{spoke.region}" }, many = true } }
    key   = "{spoke}/{hub}"
    value = "hub.region"
  })
}

output "peerings" { value = local.peerings }

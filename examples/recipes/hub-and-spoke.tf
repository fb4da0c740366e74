variable "hubs" { default = { birch = { region = "north" }, maple = { region = "south" } } }
variable "spokes" { default = { shop = { region = "north" }, lab = { region = "south" } } }

locals {
  by_hand = merge([for name, spoke in var.spokes : {
    for key, hub in var.hubs : "${name}/${key}" => { spoke_key = name, hub_key = key } if hub.region == spoke.region
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.spokes, "{spoke}", {
    join = { hub = { from = var.hubs, on = { region = "{spoke.region}" }, many = true } }
    key  = "{spoke}/{hub}"
    omit = ["spoke", "hub"]
  })
}

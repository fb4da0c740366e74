variable "vpcs" { default = { hub = { web = { route_table = "rtb-1" }, db = {} } } }

locals {
  by_hand = merge([for vpc, subnets in var.vpcs : {
    for name, subnet in subnets : "${vpc}/${name}" => subnet if lookup(subnet, "route_table", null) != null
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.vpcs, "{vpc}.{subnet}", {
    where = "subnet.route_table?"
    value = "subnet"
  })
}

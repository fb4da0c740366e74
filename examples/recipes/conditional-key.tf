variable "vpcs" { default = { shop = { web = { shared = false }, dns = { shared = true } } } }

locals {
  by_hand = merge([for vpc, subnets in var.vpcs : {
    for name, subnet in subnets : (subnet.shared ? name : "${vpc}/${name}") => subnet
  }]...)

  with_stablekeys = provider::stablekeys::safe_merge([
    provider::stablekeys::flatten_map(var.vpcs, "{vpc}.{subnet}", { value = "subnet", where = "subnet.shared", key = "{subnet}" }),
    provider::stablekeys::flatten_map(var.vpcs, "{vpc}.{subnet}", { value = "subnet", unless = "subnet.shared" }),
  ])
}

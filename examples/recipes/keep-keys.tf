variable "vpcs" { default = { hub = { region = "north", subnets = { web = { cidr = "10.0.1.0/24" } } } } }

locals {
  subnets = flatten([for vpc_name, vpc in var.vpcs : [
    for name, subnet in vpc.subnets : { vpc = vpc_name, name = name, region = vpc.region, cidr = subnet.cidr }
  ]])
  by_hand = { for subnet in local.subnets : "${subnet.vpc}-${subnet.name}" => subnet }

  with_stablekeys = provider::stablekeys::flatten_map(var.vpcs, "{vpc}.subnets.{subnet}", {
    key   = "{vpc}-{subnet}"
    value = { vpc = "vpc_key", name = "subnet_key", region = "vpc.region", cidr = "subnet.cidr" }
  })
}

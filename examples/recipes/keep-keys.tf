variable "vpcs" {
  default = { hub = { region = "north", subnets = { web = { cidr = "10.0.1.0/24" } } } }
}

locals {
  by_hand = merge([for vpc_name, vpc in var.vpcs : {
    for name, subnet in vpc.subnets : "${vpc_name}-${name}" => { name = name, region = vpc.region, cidr = subnet.cidr }
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.vpcs, "{vpc}.subnets.{subnet}", {
    key   = "{vpc}-{subnet}"
    value = { name = "subnet_key", region = "vpc.region", cidr = "subnet.cidr" }
  })
}

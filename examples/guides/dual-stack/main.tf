variable "subnets" { default = { web = { size = 24 }, db = { size = 26 } } }

resource "stablekeys_subnet_allocation" "ipv4" {
  base_cidr_block = "10.0.0.0/16"
  prefix_lengths  = { for name, subnet in var.subnets : name => subnet.size }
}

resource "stablekeys_subnet_allocation" "ipv6" {
  base_cidr_block = "2001:db8::/56"
  prefix_lengths  = { for name in keys(var.subnets) : name => 64 }
}

output "blocks" {
  value = { for name in keys(var.subnets) : name => [
    stablekeys_subnet_allocation.ipv4.cidr_blocks[name],
    stablekeys_subnet_allocation.ipv6.cidr_blocks[name],
  ] }
}

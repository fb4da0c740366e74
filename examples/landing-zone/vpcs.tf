locals {
  config = yamldecode(file("${path.module}/landing-zone.yaml"))

  # "shop": each VPC, checked for misspelt attributes and filled with the defaults.
  vpcs = provider::stablekeys::flatten_map(local.config.vpcs, "{vpc}", {
    attributes = { vpc = ["ranges", "tiers", "internet", "ipv6", "acl", "cidr", "readdress"] }
    defaults   = { vpc = merge({ cidr = null, readdress = false }, local.config.defaults.vpc) }
    value      = "vpc"
  })

  # "shop/main": each range of each VPC.
  ranges           = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.ranges.{range}")
  secondary_ranges = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.ranges.{range}", { unless = { range_key = "main" } })
}

# The supernet is shared out once. A range stays where it is when others come and go.
resource "stablekeys_subnet_allocation" "supernet" {
  base_cidr_block = local.config.supernet
  prefix_lengths  = { for key, entry in local.ranges : key => entry.range }
  pinned          = { for name, vpc in local.vpcs : "${name}/main" => vpc.cidr }
}

resource "aws_vpc" "this" {
  for_each = local.vpcs

  cidr_block                       = stablekeys_subnet_allocation.supernet.cidr_blocks["${each.key}/main"]
  assign_generated_ipv6_cidr_block = each.value.ipv6
  tags                             = { Name = "${local.config.name}/${each.key}" }
}

resource "aws_vpc_ipv4_cidr_block_association" "this" {
  for_each = local.secondary_ranges

  vpc_id     = aws_vpc.this[each.value.vpc_key].id
  cidr_block = stablekeys_subnet_allocation.supernet.cidr_blocks[each.key]
}

locals {
  tier_options = {
    attributes = { tier = ["zones", "size", "public"] }
    defaults   = { tier = local.config.defaults.tier }
  }

  # "shop/app" and "shop/app/a": each tier, and its subnet in each zone.
  tiers   = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.tiers.{tier}", local.tier_options)
  subnets = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.tiers.{tier}.zones.{zone}", local.tier_options)

  dual_stack = provider::stablekeys::flatten_map(local.vpcs, "{vpc}", { where = "vpc.ipv6" })
}

# One bit of headroom lets each subnet double and keep its addresses.
resource "stablekeys_subnet_allocation" "ipv4" {
  for_each = local.vpcs

  base_cidr_block       = aws_vpc.this[each.key].cidr_block
  secondary_cidr_blocks = [for key, entry in local.secondary_ranges : aws_vpc_ipv4_cidr_block_association.this[key].cidr_block if entry.vpc_key == each.key]
  prefix_lengths        = { for entry in local.subnets : "${entry.tier_key}/${entry.zone_key}" => entry.tier.size if entry.vpc_key == each.key }
  headroom_bits         = 1
  allow_readdress       = each.value.readdress
}

# AWS chooses the IPv6 range, so a new VPC's blocks are known only after apply.
resource "stablekeys_subnet_allocation" "ipv6" {
  for_each = local.dual_stack

  base_cidr_block = aws_vpc.this[each.key].ipv6_cidr_block
  prefix_lengths  = { for entry in local.subnets : "${entry.tier_key}/${entry.zone_key}" => 64 if entry.vpc_key == each.key }
  allow_readdress = each.value.vpc.readdress
}

resource "aws_subnet" "this" {
  for_each = local.subnets

  vpc_id            = aws_vpc.this[each.value.vpc_key].id
  availability_zone = "${local.config.region}${each.value.zone}"
  cidr_block        = stablekeys_subnet_allocation.ipv4[each.value.vpc_key].cidr_blocks["${each.value.tier_key}/${each.value.zone_key}"]
  ipv6_cidr_block   = each.value.vpc.ipv6 ? stablekeys_subnet_allocation.ipv6[each.value.vpc_key].cidr_blocks["${each.value.tier_key}/${each.value.zone_key}"] : null
  tags              = { Name = "${local.config.name}/${each.key}" }
}

# This takes the place of vpc/vpc/zones.tf. Two pairs of resources become one each, and the blocks are allocated.

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  subnets = provider::stablekeys::flatten_map({ public = var.zones, private = var.zones }, "{tier}.{zone}")
}

resource "stablekeys_subnet_allocation" "this" {
  base_cidr_block = aws_vpc.this.cidr_block
  prefix_lengths  = { for key in keys(local.subnets) : key => 24 }
}

resource "aws_subnet" "this" {
  for_each = local.subnets

  vpc_id            = aws_vpc.this.id
  availability_zone = each.value.zone
  cidr_block        = stablekeys_subnet_allocation.this.cidr_blocks[each.key]
  tags              = merge(var.tags, { Name = each.key })
}

resource "aws_eip" "nat" {
  for_each = toset(var.zones)

  domain = "vpc"
  tags   = merge(var.tags, { Name = each.key })
}

resource "aws_nat_gateway" "this" {
  for_each   = toset(var.zones)
  depends_on = [aws_internet_gateway.this]

  subnet_id     = aws_subnet.this["public/${each.key}"].id
  allocation_id = aws_eip.nat[each.key].id
  tags          = var.tags
}

resource "aws_route_table" "private" {
  for_each = toset(var.zones)

  vpc_id = aws_vpc.this.id
  tags   = var.tags
}

resource "aws_route" "nat" {
  for_each = toset(var.zones)

  route_table_id         = aws_route_table.private[each.key].id
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = aws_nat_gateway.this[each.key].id
}

resource "aws_route_table_association" "this" {
  for_each = local.subnets

  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = each.value.tier_key == "public" ? aws_route_table.public.id : aws_route_table.private[each.value.zone].id
}

locals {
  online = provider::stablekeys::flatten_map(local.vpcs, "{vpc}", { where = "vpc.internet" })

  public = provider::stablekeys::flatten_map(local.subnets, "{subnet}", {
    where = ["subnet.vpc.internet", "subnet.tier.public"]
    value = "subnet"
  })

  # Each private subnet is joined to the public one of its own VPC and zone. If there is none, the plan fails.
  private = provider::stablekeys::flatten_map(local.subnets, "{subnet}", {
    where  = "subnet.vpc.internet"
    unless = "subnet.tier.public"
    join   = { nat = { from = local.public, on = { vpc_key = "{subnet.vpc_key}", zone = "{subnet.zone}" } } }
    value  = { nat_key = "nat_key" }
  })
}

resource "aws_route_table" "this" {
  for_each = local.subnets

  vpc_id = aws_vpc.this[each.value.vpc_key].id
}

resource "aws_route_table_association" "this" {
  for_each = local.subnets

  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = aws_route_table.this[each.key].id
}

resource "aws_internet_gateway" "this" {
  for_each = local.online

  vpc_id = aws_vpc.this[each.key].id

  # AWS cannot delete a VPC that a gateway is still attached to.
  lifecycle { replace_triggered_by = [aws_vpc.this[each.key].id] }
}

resource "aws_route" "internet" {
  for_each = local.public

  route_table_id         = aws_route_table.this[each.key].id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.this[each.value.vpc_key].id
}

resource "aws_eip" "nat" {
  for_each = local.public

  domain = "vpc"

  # moto never frees the address of a deleted gateway. On AWS, take this out to keep the address.
  lifecycle { replace_triggered_by = [aws_subnet.this[each.key].id] }
}

resource "aws_nat_gateway" "this" {
  for_each   = local.public
  depends_on = [aws_internet_gateway.this]

  subnet_id     = aws_subnet.this[each.key].id
  allocation_id = aws_eip.nat[each.key].id
}

resource "aws_route" "nat" {
  for_each = local.private

  route_table_id         = aws_route_table.this[each.key].id
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = aws_nat_gateway.this[each.value.nat_key].id
}

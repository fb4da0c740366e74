locals {
  spokes = provider::stablekeys::flatten_map(local.vpcs, "{vpc}", { unless = { vpc_key = "hub" } })

  # A route from each subnet of a spoke to each range of the hub, and the same the other way.
  to_hub = provider::stablekeys::product({ subnet = local.subnets, range = local.ranges }, "{subnet} to {range}", {
    where  = { "range.vpc_key" = "hub" }
    unless = { "subnet.vpc_key" = "hub" }
    value  = { vpc_key = "subnet.vpc_key", subnet_key = "subnet_key", range_key = "range_key" }
  })
  from_hub = provider::stablekeys::product({ subnet = local.subnets, range = local.ranges }, "{range} from {subnet}", {
    where  = { "subnet.vpc_key" = "hub" }
    unless = { "range.vpc_key" = "hub" }
    value  = { vpc_key = "range.vpc_key", subnet_key = "subnet_key", range_key = "range_key" }
  })
  peer_routes = provider::stablekeys::safe_merge([local.to_hub, local.from_hub])
}

resource "aws_vpc_peering_connection" "hub" {
  for_each = local.spokes

  vpc_id      = aws_vpc.this[each.key].id
  peer_vpc_id = aws_vpc.this["hub"].id
  auto_accept = true
}

resource "aws_route" "peer" {
  for_each = local.peer_routes

  route_table_id            = aws_route_table.this[each.value.subnet_key].id
  destination_cidr_block    = stablekeys_subnet_allocation.supernet.cidr_blocks[each.value.range_key]
  vpc_peering_connection_id = aws_vpc_peering_connection.hub[each.value.vpc_key].id
}

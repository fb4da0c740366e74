locals {
  # Each resource whose keys start with a spoke's name, and its entries.
  keyed_by_spoke = {
    "aws_internet_gateway.this"                = local.online
    "aws_eip.nat"                              = local.public
    "aws_nat_gateway.this"                     = local.public
    "aws_network_acl.this"                     = local.spokes
    "aws_network_acl_association.this"         = local.subnets
    "aws_network_acl_rule.this"                = local.acl_rules
    "aws_route.internet"                       = local.public
    "aws_route.nat"                            = local.private
    "aws_route.peer"                           = local.peer_routes
    "aws_route_table.this"                     = local.subnets
    "aws_route_table_association.this"         = local.subnets
    "aws_subnet.this"                          = local.subnets
    "aws_vpc.this"                             = local.spokes
    "aws_vpc_ipv4_cidr_block_association.this" = local.secondary_ranges
    "aws_vpc_peering_connection.hub"           = local.spokes
    "stablekeys_host_allocation.subnet"        = local.subnets
    "stablekeys_number_allocation.acl"         = local.spokes
    "stablekeys_subnet_allocation.ipv4"        = local.spokes
    "stablekeys_subnet_allocation.ipv6"        = local.dual_stack
  }

  # The instances under a spoke that says what it was called. "store/app/a" was "shop/app/a".
  moving = provider::stablekeys::flatten_map(local.keyed_by_spoke, "{resource}.{instance}", {
    where = "instance.vpc.was"
    value = { address = "resource_key", key = "instance_key", name = "instance.vpc_key", was = "instance.vpc.was" }
  })
  moves = join("\n", [
    for move in local.moving :
    provider::stablekeys::moved_blocks(move.address, { "${move.was}${trimprefix(move.key, move.name)}" = move.key })
  ])
  moves_are_written = strcontains(try(file("${path.module}/moved.tf"), ""), local.moves)
}

# Without the blocks, a rename would destroy the spoke. So the plan fails until they are written.
output "instances_moved" {
  value = length(local.moving)

  precondition {
    condition     = local.moves_are_written
    error_message = "A spoke was renamed, and moved.tf lacks its blocks. Write them as README.md says."
  }
}

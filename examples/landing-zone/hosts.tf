locals {
  # "warehouse/primary": each host of each service.
  hosts = provider::stablekeys::flatten_map(local.config.services, "{service}.hosts.{host}")

  balanced = provider::stablekeys::flatten_map(local.config.services, "{service}", { where = "service.balanced_port?" })
  targets  = provider::stablekeys::flatten_map(local.config.services, "{service}.hosts.{host}", { where = "service.balanced_port?" })

  # A target group's name has at most 32 letters, digits and hyphens.
  target_group_names = provider::stablekeys::safe_names({ for key in keys(local.balanced) : key => "${local.config.name}-${key}" }, 32)
}

# A host stays in its zone when a zone or another host is added.
resource "stablekeys_zone_allocation" "service" {
  for_each = local.services

  keys  = each.value.service.hosts
  zones = each.value.home.tier.zones
}

# Each subnet gives an address to the hosts of its tier that were placed in its zone.
resource "stablekeys_host_allocation" "subnet" {
  for_each = local.subnets

  cidr_block      = aws_subnet.this[each.key].cidr_block
  allow_readdress = each.value.vpc.readdress
  keys = [
    for key, entry in local.hosts : key
    if each.key == "${entry.service.tier}/${stablekeys_zone_allocation.service[entry.service_key].placements[entry.host_key]}"
  ]
}

resource "aws_network_interface" "host" {
  for_each = local.hosts

  subnet_id = aws_subnet.this[
    "${each.value.service.tier}/${stablekeys_zone_allocation.service[each.value.service_key].placements[each.value.host_key]}"
  ].id
  private_ips = [stablekeys_host_allocation.subnet[
    "${each.value.service.tier}/${stablekeys_zone_allocation.service[each.value.service_key].placements[each.value.host_key]}"
  ].addresses[each.key]]
  security_groups = [aws_security_group.this[each.value.service_key].id]
}

resource "aws_lb_target_group" "this" {
  for_each = local.balanced

  name        = local.target_group_names[each.key]
  vpc_id      = aws_security_group.this[each.key].vpc_id
  target_type = "ip"
  protocol    = "HTTP"
  port        = each.value.service.balanced_port
}

resource "aws_lb_target_group_attachment" "this" {
  for_each = local.targets

  target_group_arn = aws_lb_target_group.this[each.value.service_key].arn
  target_id        = one(aws_network_interface.host[each.key].private_ips)
}

locals {
  # "bastion": each service, with the tier that it names.
  services = provider::stablekeys::flatten_map(local.config.services, "{service}", {
    attributes = { service = ["tier", "hosts", "ingress", "balanced_port"] }
    join       = { home = { from = local.tiers, on = "{service.tier}" } }
  })

  # "bastion/ssh/cidrs/198.51.100.0/24": one entry for each source of each rule. A rule with no source opens nothing.
  ingress = provider::stablekeys::flatten_map(local.config.services, "{service}.ingress.{rule}.{kind=services?|cidrs?}.{source}", {
    attributes = { rule = ["port", "services", "cidrs"] }
  })
}

resource "aws_security_group" "this" {
  for_each = local.services

  name   = each.key
  vpc_id = aws_vpc.this[each.value.home.vpc_key].id
}

resource "aws_vpc_security_group_ingress_rule" "this" {
  for_each = local.ingress
  # A rule may name a group in another VPC only once the two are peered.
  depends_on = [aws_vpc_peering_connection.hub]

  security_group_id            = aws_security_group.this[each.value.service_key].id
  referenced_security_group_id = each.value.kind_key == "services" ? aws_security_group.this[each.value.source].id : null
  cidr_ipv4                    = each.value.kind_key == "cidrs" ? each.value.source : null
  ip_protocol                  = "tcp"
  from_port                    = each.value.rule.port
  to_port                      = each.value.rule.port
}

resource "aws_vpc_security_group_egress_rule" "this" {
  for_each = local.services

  security_group_id = aws_security_group.this[each.key].id
  cidr_ipv4         = "0.0.0.0/0"
  ip_protocol       = "-1"
}

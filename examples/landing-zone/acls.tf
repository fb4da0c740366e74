locals {
  # "data/in": a rule is keyed by its name, not by its place in the list.
  acl_rules = provider::stablekeys::flatten_map(local.vpcs, "{vpc}.acl.{rule:name}", {
    attributes = { rule = ["name", "action", "cidr", "egress"] }
    defaults   = { rule = { egress = false } }
  })
}

# The numbers rise in the order of the list. A rule that is inserted gets a number between its neighbours'.
resource "stablekeys_number_allocation" "acl" {
  for_each = local.vpcs

  keys    = each.value.acl[*].name
  min     = 100
  max     = 32766
  ordered = true
}

resource "aws_network_acl" "this" {
  for_each = local.vpcs

  vpc_id = aws_vpc.this[each.key].id
}

resource "aws_network_acl_association" "this" {
  for_each = local.subnets

  subnet_id      = aws_subnet.this[each.key].id
  network_acl_id = aws_network_acl.this[each.value.vpc_key].id
}

resource "aws_network_acl_rule" "this" {
  for_each = local.acl_rules

  network_acl_id = aws_network_acl.this[each.value.vpc_key].id
  rule_number    = stablekeys_number_allocation.acl[each.value.vpc_key].numbers[each.value.rule_key]
  rule_action    = each.value.rule.action
  egress         = each.value.rule.egress
  cidr_block     = each.value.rule.cidr
  protocol       = "-1"
}

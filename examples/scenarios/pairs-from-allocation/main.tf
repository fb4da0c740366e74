# Each network's subnets are placed by an allocation, and subnet_pairs makes one map of them all.
variable "networks" {
  type = map(object({ base_cidr_block = string, prefix_lengths = map(number) }))
  default = {
    hub  = { base_cidr_block = "10.0.0.0/20", prefix_lengths = { app = 24, db = 26 } }
    shop = { base_cidr_block = "10.1.0.0/20", prefix_lengths = { app = 23 } }
  }
}

resource "terraform_data" "vpc" {
  for_each         = var.networks
  triggers_replace = each.value.base_cidr_block
  input            = each.value.base_cidr_block
}

resource "stablekeys_subnet_allocation" "vpc" {
  for_each        = var.networks
  base_cidr_block = terraform_data.vpc[each.key].output
  prefix_lengths  = each.value.prefix_lengths

  # A network that gets a new range is replaced and loses its subnets, so they may follow it.
  allow_readdress = true
}

locals {
  networks = { for name, allocation in stablekeys_subnet_allocation.vpc : name => {
    base_cidr_block = allocation.base_cidr_block
    subnets         = allocation.cidr_blocks
  } }
  subnets = provider::stablekeys::subnet_pairs(local.networks, { disjoint = true })
}

# This for_each reads the allocations' keys, so apply them before you run terraform import on anything.
resource "terraform_data" "subnet" {
  for_each         = local.subnets
  triggers_replace = terraform_data.vpc[each.value.network_key].id
  input            = each.value.cidr_block
}

# Each network's subnets are placed by an allocation, and subnet_pairs makes one map of them all.
variable "networks" {
  type = map(object({
    base_cidr_block = string
    prefix_lengths  = map(number)
    readdress       = optional(bool) # Set it for the one apply that gives the network a new range.
  }))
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
  base_cidr_block = each.value.base_cidr_block # The variable's range is known in every plan.
  prefix_lengths  = each.value.prefix_lengths
  allow_readdress = each.value.readdress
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

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

variable "tiers" {
  type    = map(number)
  default = { app = 24, db = 26 }
}

locals {
  sizes = merge([for zone in var.zones : { for tier, length in var.tiers : "${tier}/${zone}" => length }]...)
}

resource "stablekeys_subnet_allocation" "vpc" {
  base_cidr_block = "10.0.0.0/20"
  prefix_lengths  = local.sizes
}

# Loop over your own keys, and look each one up inside the resource.
resource "terraform_data" "subnet" {
  for_each         = local.sizes
  triggers_replace = stablekeys_subnet_allocation.vpc.cidr_blocks[each.key]
}

output "cidr_blocks" { value = stablekeys_subnet_allocation.vpc.cidr_blocks }

variable "subnets" {
  type    = list(string)
  default = ["app/a", "app/b", "db/a", "db/b"]
}

resource "stablekeys_subnet_allocation" "vpc" {
  base_cidr_block = "10.0.0.0/16"
  prefix_lengths  = { for name in var.subnets : name => 24 }
}

locals {
  by_hand = { for i, name in var.subnets : name => cidrsubnet("10.0.0.0/16", 8, i) }

  with_stablekeys = stablekeys_subnet_allocation.vpc.cidr_blocks
}

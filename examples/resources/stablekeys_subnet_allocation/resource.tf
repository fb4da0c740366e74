variable "subnets" {
  type    = map(number)
  default = { "app/a" = 24, "app/b" = 24, "db/a" = 26, "db/b" = 26 }
}

resource "stablekeys_subnet_allocation" "vpc" {
  base_cidr_block = "10.0.0.0/20"
  prefix_lengths  = var.subnets
}

# Loop over your own keys, and look each one up inside the resource.
resource "terraform_data" "subnet" {
  for_each         = var.subnets
  triggers_replace = stablekeys_subnet_allocation.vpc.cidr_blocks[each.key]
}

output "cidr_blocks" { value = stablekeys_subnet_allocation.vpc.cidr_blocks }

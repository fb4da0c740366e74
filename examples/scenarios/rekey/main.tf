# The subnets were keyed "hub-web", and are to be keyed "hub/web".
variable "vpcs" { default = { hub = ["web", "db"] } }

locals {
  subnets = provider::stablekeys::flatten_map(var.vpcs, "{vpc}.{subnet}")

  renames = { for key, entry in local.subnets : "${entry.vpc_key}-${entry.subnet_key}" => key }
  moves   = provider::stablekeys::moved_blocks("terraform_data.subnet", local.renames)
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
}

# A module with the outputs of hashicorp/subnets/cidr.
module "addresses" {
  source          = "../../modules/addresses"
  for_each        = { hub = "10.0.0.0/16" }
  base_cidr_block = each.value
}

data "stablekeys_subnet_pairs" "all" {
  networks  = module.addresses
  omit      = ["network", "subnet"]
  sensitive = false
}

resource "terraform_data" "subnet" {
  for_each = data.stablekeys_subnet_pairs.all.result
  input    = each.value.cidr_block
}

output "subnets" { value = data.stablekeys_subnet_pairs.all.result }

module "addresses" {
  source          = "../../modules/addresses"
  for_each        = { hub = "10.0.0.0/16", shop = "10.1.0.0/16" }
  base_cidr_block = each.value
}

data "stablekeys_flatten_map" "subnets" {
  input     = module.addresses
  path      = "{workload}.networks.{subnet:name}"
  value     = { workload = "workload_key", cidr = "subnet.cidr_block" }
  sensitive = false
}

resource "terraform_data" "subnet" {
  for_each = data.stablekeys_flatten_map.subnets.result
  input    = each.value.cidr
}

output "subnets" { value = data.stablekeys_flatten_map.subnets.result }

# One subnet for each workload and subnet name. Adding a workload changes no other instance.
variable "workloads" {
  type    = map(string)
  default = { hub = "10.0.0.0/16", shop = "10.1.0.0/16" }
}

module "addresses" {
  source          = "../../modules/addresses"
  for_each        = var.workloads
  base_cidr_block = each.value
}

resource "terraform_data" "vpc" {
  for_each = var.workloads
  input    = each.value
}

locals {
  networks = { for name, addresses in module.addresses : name => merge(addresses, { id = terraform_data.vpc[name].id }) }
  subnets  = provider::stablekeys::subnet_pairs(local.networks, { disjoint = true })
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
  input    = { vpc_id = each.value.network.id, cidr_block = each.value.cidr_block }
}

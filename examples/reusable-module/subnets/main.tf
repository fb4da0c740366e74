terraform {
  required_version = ">= 1.8"
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

variable "networks" {
  description = "The networks by name. A subnet has a cidr_block, or a netnum and a prefix_length."
  nullable    = false
  type = map(object({
    base_cidr_block = string
    subnets = optional(map(object({
      cidr_block    = optional(string)
      netnum        = optional(number)
      prefix_length = optional(number)
      public        = optional(bool)
    })))
  }))
}

locals {
  subnets = provider::stablekeys::subnet_pairs(var.networks)
  public  = provider::stablekeys::subnet_pairs(var.networks, { where = "subnet.public" })
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
  input    = each.value.cidr_block
}

resource "terraform_data" "default_route" {
  for_each = local.public
  input    = terraform_data.subnet[each.key].id
}

output "cidr_blocks" {
  description = "The block of each subnet, by \"<network>/<subnet>\"."
  value       = { for key, subnet in local.subnets : key => subnet.cidr_block }
}

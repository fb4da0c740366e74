terraform {
  required_version = ">= 1.8"
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

variable "networks" {
  description = "The networks by name. A subnet has a cidr_block, or a netnum and a prefix_length. Names and blocks are printed."
  nullable    = false
  type = map(object({
    base_cidr_block = string
    subnets = optional(map(object({
      cidr_block    = optional(string)
      netnum        = optional(number)
      prefix_length = optional(number)
      public        = optional(bool)
      access_key    = optional(string)
    })))
  }))
}

locals {
  # One secret from the caller would mark these results whole. They hold only the parts listed here, so they are
  # safe to unmark, and a resource takes anything else straight from the variable.
  shown = { network = "network_key", name = "subnet_key", cidr_block = "cidr_block" }

  subnets = nonsensitive(provider::stablekeys::subnet_pairs(var.networks, { value = local.shown }))
  public  = nonsensitive(provider::stablekeys::subnet_pairs(var.networks, { value = local.shown, where = "subnet.public" }))
}

resource "terraform_data" "subnet" {
  for_each = local.subnets
  input = {
    cidr_block = each.value.cidr_block
    access_key = var.networks[each.value.network].subnets[each.value.name].access_key
  }
}

resource "terraform_data" "default_route" {
  for_each = local.public
  input    = terraform_data.subnet[each.key].id
}

output "cidr_blocks" {
  description = "The block of each subnet, by \"<network>/<subnet>\"."
  value       = { for key, subnet in local.subnets : key => subnet.cidr_block }
}

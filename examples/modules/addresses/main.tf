# Stands in for an address module, with the outputs of hashicorp/subnets/cidr.
variable "base_cidr_block" { type = string }

output "base_cidr_block" { value = var.base_cidr_block }

output "networks" {
  value = [for netnum, name in ["app", "db"] : {
    name       = name
    new_bits   = 8
    cidr_block = cidrsubnet(var.base_cidr_block, 8, netnum)
  }]
}

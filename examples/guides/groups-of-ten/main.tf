variable "members" {
  type    = list(string)
  default = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]
}

# The numbers 0 to 9 are the first group, 10 to 19 the second, and 20 to 29 the third.
resource "stablekeys_number_allocation" "seat" {
  keys = var.members
  min  = 0
  max  = 29
}

locals {
  groups = {
    for key, number in stablekeys_number_allocation.seat.numbers : floor(number / 10) => key...
  }
}

resource "terraform_data" "group" {
  for_each = local.groups
  input    = each.value
}

output "groups" { value = local.groups }

variable "rules" {
  type    = list(string)
  default = ["ssh", "https", "deny-rest"]
}

resource "stablekeys_number_allocation" "priority" {
  keys    = var.rules
  min     = 100
  max     = 4096
  ordered = true
  pinned  = { deny-rest = 4000 }
}

# Loop over your own keys, and look each one up inside the resource.
resource "terraform_data" "rule" {
  for_each         = toset(var.rules)
  triggers_replace = stablekeys_number_allocation.priority.numbers[each.key]
}

output "numbers" { value = stablekeys_number_allocation.priority.numbers }

variable "zones" {
  type    = list(string)
  default = ["b", "c"]
}

# These stand in for another module, which gives only a list of its route tables' ids.
resource "terraform_data" "table" {
  for_each = toset(var.zones)
}

locals {
  route_table_ids = [for zone in var.zones : terraform_data.table[zone].id]
}

resource "stablekeys_slot_allocation" "tables" {
  values = local.route_table_ids
}

# Loop over the slots, and read each value through the allocation.
resource "terraform_data" "route" {
  for_each         = stablekeys_slot_allocation.tables.indexes
  triggers_replace = stablekeys_slot_allocation.tables.values[each.value]
}

output "indexes" { value = stablekeys_slot_allocation.tables.indexes }

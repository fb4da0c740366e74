terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  tables = { east = "rtb-1", west = "rtb-2" }
  ranges = ["10.8.0.0/16"]

  routes = provider::stablekeys::product({ table = local.tables, range = local.ranges }, "{table}|{range}")
}

resource "terraform_data" "route" {
  for_each = local.routes
  input    = { table_id = each.value.table, destination = each.value.range }
}

output "routes" { value = local.routes }

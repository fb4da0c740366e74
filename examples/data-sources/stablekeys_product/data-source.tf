terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  dimensions = { table = { east = "rtb-1", west = "rtb-2" }, range = ["10.8.0.0/16"] }
}

data "stablekeys_product" "routes" {
  dimensions = local.dimensions
  key        = "{table}|{range}"
  sensitive  = false
}

resource "terraform_data" "route" {
  for_each = data.stablekeys_product.routes.result
  input    = { table_id = each.value.table, destination = each.value.range }
}

output "routes" { value = data.stablekeys_product.routes.result }

data "stablekeys_product" "routes" {
  dimensions = { table = { east = "rtb-1", west = "rtb-2" }, range = ["10.8.0.0/16"] }
  key        = "{table}|{range}"
  sensitive  = false
}

resource "terraform_data" "route" {
  for_each = data.stablekeys_product.routes.result
  input    = { table_id = each.value.table, destination = each.value.range }
}

output "routes" { value = data.stablekeys_product.routes.result }

variable "tables" { default = { east = "rtb-1", west = "rtb-2" } }
variable "ranges" { default = ["10.7.0.0/16", "10.8.0.0/16"] }

locals {
  by_hand = { for pair in setproduct(keys(var.tables), var.ranges) : join("|", pair) => {
    table = var.tables[pair[0]], range = pair[1]
  } }

  with_stablekeys = provider::stablekeys::product({ table = var.tables, range = var.ranges }, "{table}|{range}", {
    value = { table = "table", range = "range" }
  })
}

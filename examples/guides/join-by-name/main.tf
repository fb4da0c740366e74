locals {
  tables  = { public = { gateway = "internet" } }
  subnets = { web = { table = "public" }, lab = {} }

  gateways = provider::stablekeys::flatten_map(local.subnets, "{subnet}", {
    join  = { table = { from = local.tables, on = "{subnet.table?}" } }
    value = "table.gateway"
  })
}

output "gateways" { value = local.gateways }

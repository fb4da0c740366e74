locals {
  rows  = csvdecode("login,schema\nada,sales\nada,stock\n")
  roles = { sales = { name = "sales_r" }, stock = { name = "stock_r" } }

  grants = provider::stablekeys::role_lookup(local.rows, local.roles, { role = "{schema}.name" }, {
    key   = "{request.login}/{request.schema}"
    value = "role"
  })
}

output "grants" { value = local.grants }

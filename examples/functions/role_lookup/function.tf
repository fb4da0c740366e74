terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  logins = {
    reports = { schema = "sales", privileges = "r" }
    loader  = { schema = "stock", privileges = "rwx" }
  }
  # The declarations that the roles are made from, by privileges and schema.
  roles = {
    r   = { sales = { name = "sales_r" }, stock = { name = "stock_r" } }
    rwx = { sales = { name = "sales_rwx" }, stock = { name = "stock_rwx" } }
  }

  grants = provider::stablekeys::role_lookup(local.logins, local.roles, { role = "{privileges}.{schema}.name" })
}

resource "terraform_data" "grant" {
  for_each = local.grants
  input    = { login = each.key, role = each.value.role }
}

output "grants" { value = local.grants }

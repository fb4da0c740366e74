terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

# This stands in for the roles of a database.
resource "terraform_data" "reader" {
  for_each = toset(["sales", "stock"])
  input    = "${each.key}_r"
}

locals {
  logins = { reports = { schema = "sales", privileges = "r" } }

  # Only the roles' names. Their ids are unknown until apply, and would put the read off.
  roles = { r = { for schema, role in terraform_data.reader : schema => role.input } }
}

data "stablekeys_role_lookup" "grants" {
  requests   = local.logins
  roles      = local.roles
  references = { role = "{privileges}.{schema}" }
  sensitive  = false
}

resource "terraform_data" "grant" {
  for_each = data.stablekeys_role_lookup.grants.result
  input    = { login = each.key, role = each.value.role }
}

output "grants" { value = data.stablekeys_role_lookup.grants.result }

module "reader" {
  source   = "../../modules/role"
  for_each = toset(["sales", "stock"])
  name     = "${each.key}_r"
}

data "stablekeys_role_lookup" "grants" {
  requests = { reports = { schema = "sales", privileges = "r" } }
  # Only the names: the roles' ids are unknown, and would put the read off to apply.
  roles      = { r = { for schema, role in module.reader : schema => role.name } }
  references = { role = "{privileges}.{schema}" }
  sensitive  = false
}

resource "terraform_data" "grant" {
  for_each = data.stablekeys_role_lookup.grants.result
  input    = { login = each.key, role = each.value.role }
}

output "grants" { value = data.stablekeys_role_lookup.grants.result }

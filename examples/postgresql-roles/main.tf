# One role for each schema and level of access, and logins that ask for a role by those two.
variable "schemas" {
  type    = set(string)
  default = ["sales", "stock"]
}

variable "logins" {
  type = map(object({ schema = string, access = string }))
  default = {
    reports = { schema = "sales", access = "read" }
    loader  = { schema = "stock", access = "write" }
  }
}

locals {
  privileges = { read = ["SELECT"], write = ["SELECT", "INSERT", "UPDATE", "DELETE"] }

  # "sales_read", "sales_write" and so on.
  roles = provider::stablekeys::product({ schema = var.schemas, access = local.privileges }, "{schema}_{access}")

  # The join reads the roles' declarations, not postgresql_role.group. A login that matches none is an error.
  logins = provider::stablekeys::flatten_map(var.logins, "{login}", {
    join = { role = { from = local.roles, on = { schema_key = "{login.schema}", access_key = "{login.access}" } } }
  })
}

resource "postgresql_schema" "this" {
  for_each = var.schemas

  name = each.key
}

# PostgreSQL refuses two grants on one schema at the same time, so a schema's roles share one.
resource "postgresql_role" "usage" {
  for_each = var.schemas

  name = "${each.key}_usage"
}

resource "postgresql_grant" "usage" {
  for_each = var.schemas

  database    = "postgres"
  role        = postgresql_role.usage[each.key].name
  schema      = postgresql_schema.this[each.key].name
  object_type = "schema"
  privileges  = ["USAGE"]
}

resource "postgresql_role" "group" {
  for_each = local.roles

  name  = each.key
  roles = [postgresql_role.usage[each.value.schema].name]
}

resource "postgresql_default_privileges" "tables" {
  for_each = local.roles

  database    = "postgres"
  owner       = "postgres"
  role        = postgresql_role.group[each.key].name
  schema      = postgresql_schema.this[each.value.schema].name
  object_type = "table"
  privileges  = each.value.access
}

# The role is indexed here, inside the resource, so each login is created after its role.
resource "postgresql_role" "login" {
  for_each = local.logins

  name  = each.key
  login = true
  roles = [postgresql_role.group[each.value.role_key].name]
}

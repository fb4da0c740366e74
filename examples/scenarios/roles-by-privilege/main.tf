# Each login gets the role that its privileges and schema name. It is created after that role, with no
# depends_on, because the role's id passes through the call.
variable "logins" {
  type = map(object({ schema = string, privileges = string }))
  default = {
    reports = { schema = "sales", privileges = "r" }
    loader  = { schema = "stock", privileges = "rwx" }
  }
}

module "reader" {
  source   = "../../modules/role"
  for_each = toset(["sales", "stock"])
  name     = "${each.key}_r"
}

module "writer" {
  source   = "../../modules/role"
  for_each = toset(["sales", "stock"])
  name     = "${each.key}_rwx"
}

locals {
  logins = provider::stablekeys::role_lookup(var.logins, { r = module.reader, rwx = module.writer }, {
    role    = "{privileges}.{schema}.name"
    role_id = "{privileges}.{schema}.id"
  })
}

resource "terraform_data" "login" {
  for_each = local.logins
  input    = { role = each.value.role, role_id = each.value.role_id }
}

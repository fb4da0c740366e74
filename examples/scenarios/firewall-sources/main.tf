# Each database server's firewall sources, from several VM modules. The standby is optional, and no address
# is known until apply.
variable "db_servers" {
  type = map(object({ app_servers = list(string), standby = optional(string), etl_server = string }))
  default = {
    orders  = { app_servers = ["app-1"], standby = "app-2", etl_server = "etl-1" }
    reports = { app_servers = ["app-2"], etl_server = "etl-1" }
  }
}

module "app_vm" {
  source   = "../../modules/vm"
  for_each = { app-1 = "10.0.0.11", app-2 = "10.0.0.12" }
  ip       = each.value
}

module "etl_vm" {
  source   = "../../modules/vm"
  for_each = { etl-1 = "10.0.1.11" }
  ip       = each.value
}

locals {
  rules = provider::stablekeys::role_lookup(var.db_servers, { app = module.app_vm, etl = module.etl_vm }, {
    sources = ["app.{app_servers}.ip", "app.{standby?}.ip", "etl.{etl_server}.ip"]
  })
}

resource "terraform_data" "rule" {
  for_each = local.rules
  input    = each.value.sources
}

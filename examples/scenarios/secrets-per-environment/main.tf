# One secret for each name in each environment. Some values are unknown, and no plan or apply prints any.
module "database" {
  source   = "../../modules/role"
  for_each = toset(["dev", "live"])
  name     = each.key
}

locals {
  secrets = { for env, database in module.database : env => {
    token = sensitive("example-token-${env}")
    dsn   = sensitive("example-dsn-${database.id}")
  } }

  # The result holds only the names that value lists, so it is safe to unmark.
  names = nonsensitive(provider::stablekeys::flatten_map(local.secrets, "{env}.{secret:@}", {
    value = { env = "env_key", name = "secret_key" }
  }))
}

resource "terraform_data" "secret" {
  for_each = local.names
  input    = local.secrets[each.value.env][each.value.name]
}

resource "terraform_data" "database" {}

locals {
  secrets = { dev = { token = sensitive("example-token-dev"), dsn = terraform_data.database.id } }
}

data "stablekeys_flatten_map" "names" {
  input = { for env, secrets in local.secrets : env => { for name in keys(secrets) : name => true } }
  path  = "{env}.{secret:@}"
  value = { env = "env_key", name = "secret_key" }
}

resource "terraform_data" "secret" {
  for_each = data.stablekeys_flatten_map.names.result
  input    = local.secrets[each.value.env][each.value.name]
}

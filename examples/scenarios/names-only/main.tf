# A data source beside unknown and secret values: it sees only their names.
resource "terraform_data" "database" {}

locals {
  secrets = { dev = { token = sensitive("example-token-dev"), dsn = terraform_data.database.id } }
}

data "stablekeys_flatten_map" "names" {
  input     = { for env, secrets in local.secrets : env => { for name in keys(secrets) : name => true } }
  path      = "{env}.{secret:@}"
  sensitive = false
}

resource "terraform_data" "secret" {
  for_each = data.stablekeys_flatten_map.names.result
  input    = local.secrets[each.value.env_key][each.value.secret_key]
}

locals {
  secrets = { dev = { token = sensitive("example-token-dev") } }
  names   = nonsensitive(provider::stablekeys::flatten_map(local.secrets, "{env}.{secret:@}", { omit = ["env", "secret"] }))
}

resource "terraform_data" "secret" {
  for_each = local.names
  input    = local.secrets[each.value.env_key][each.value.secret_key]
}

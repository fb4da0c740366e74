locals {
  secrets = { dev = { token = sensitive("example-token-dev") } }

  names = nonsensitive(provider::stablekeys::flatten_map(local.secrets, "{env}.{secret:@}", {
    value = { env = "env_key", name = "secret_key" }
  }))
}

resource "terraform_data" "secret" {
  for_each = local.names
  input    = local.secrets[each.value.env][each.value.name]
}

locals {
  settings = { dev = [{ name = "token", value = sensitive("example-token-dev") }] }

  places = nonsensitive(provider::stablekeys::flatten_map(local.settings, "{env}.{setting:name}", {
    value = { env = "env_key", index = "setting#" }
  }))
}

resource "terraform_data" "secret" {
  for_each = local.places
  input    = local.settings[each.value.env][each.value.index].value
}

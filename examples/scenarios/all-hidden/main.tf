locals {
  secrets = { dev = { token = sensitive("example-token-dev") } }
  merged  = provider::stablekeys::safe_merge([for env, all in local.secrets : { for name, secret in all : "${env}/${name}" => secret }])
}

resource "terraform_data" "secret" {
  for_each = { for key in nonsensitive(keys(local.merged)) : key => local.merged[key] }
  input    = each.value
}

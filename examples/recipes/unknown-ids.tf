resource "terraform_data" "certificate" { count = 2 }

locals {
  listeners = { https = terraform_data.certificate[*].id }

  by_hand = merge([for listener, ids in local.listeners : { for i, id in ids : "${listener}/${i}" => id }]...)

  with_stablekeys = provider::stablekeys::flatten_map(local.listeners, "{listener}.{id:#}", { value = "id" })
}

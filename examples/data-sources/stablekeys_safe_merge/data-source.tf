locals {
  rings = { Invoices = ["encrypt"], Orders = ["encrypt", "decrypt"] }
}

data "stablekeys_safe_merge" "grants" {
  maps = [for ring, roles in local.rings : {
    for role in roles : "${lower(ring)}-${role}" => { ring = ring, role = role }
  }]
  sensitive = false
}

resource "terraform_data" "grant" {
  for_each = data.stablekeys_safe_merge.grants.result
  input    = each.value
}

output "grants" { value = data.stablekeys_safe_merge.grants.result }

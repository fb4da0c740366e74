terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  rings = { Invoices = ["encrypt"], Orders = ["encrypt", "decrypt"] }

  grants = [for ring, roles in local.rings : {
    for role in roles : "${lower(ring)}-${role}" => { ring = ring, role = role }
  }]
}

data "stablekeys_safe_merge" "grants" {
  maps      = local.grants
  sensitive = false
}

resource "terraform_data" "grant" {
  for_each = data.stablekeys_safe_merge.grants.result
  input    = each.value
}

output "grants" { value = data.stablekeys_safe_merge.grants.result }

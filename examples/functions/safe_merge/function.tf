terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  rings = { Invoices = ["encrypt"], Orders = ["encrypt", "decrypt"] }

  # It was merge([for ...]...), which keeps the last of two entries with one key.
  grants = provider::stablekeys::safe_merge([for ring, roles in local.rings : {
    for role in roles : "${lower(ring)}-${role}" => { ring = ring, role = role }
  }]...)
}

resource "terraform_data" "grant" {
  for_each = local.grants
  input    = each.value
}

output "grants" { value = local.grants }

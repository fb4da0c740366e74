terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

resource "stablekeys_zone_allocation" "this" {
  keys    = ["n1", "n2", "n3", "n4"]
  zones   = ["a", "c", "d"]
  pinned  = { witness = "c" }
  retired = ["b"]
  renamed = { old = "n4" }
}

output "all" { value = stablekeys_zone_allocation.this }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

resource "stablekeys_number_allocation" "this" {
  keys    = ["ssh", "https", "deny"]
  min     = 100
  max     = 4096
  step    = 20
  ordered = true
  pinned  = { deny = 4000 }
  renamed = { web = "https" }
}

output "all" { value = stablekeys_number_allocation.this }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

resource "stablekeys_subnet_allocation" "this" {
  base_cidr_block       = "10.0.0.0/22"
  secondary_cidr_blocks = ["100.64.0.0/20"]
  prefix_lengths        = { app = 24, pods = 22, staging = 26 }
  pinned                = { edge = "10.0.3.192/26" }
  reserved              = ["10.0.0.0/25"]
  headroom_bits         = 1
  allow_move            = false
  allow_readdress       = true
  renamed               = { stage = "staging" }
}

output "all" { value = stablekeys_subnet_allocation.this }

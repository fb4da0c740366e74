terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

resource "stablekeys_subnet_allocation" "this" {
  base_cidr_block = "10.0.0.0/20"
  prefix_lengths  = { app = 25, web = 24 }
  pinned          = { edge = "10.0.15.0/26" }
  reserved        = ["10.0.0.0/24"]
}

output "all" { value = stablekeys_subnet_allocation.this }

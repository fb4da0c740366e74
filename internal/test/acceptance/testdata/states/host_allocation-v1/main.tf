terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

resource "stablekeys_host_allocation" "this" {
  cidr_block      = "10.0.1.0/24"
  keys            = ["bastion", "dns", "ldap"]
  pinned          = { gateway = "10.0.1.1" }
  reserved        = ["10.0.1.9", "10.0.1.16/28"]
  skip_first      = 8
  skip_last       = 1
  allow_readdress = true
  renamed         = { jump = "bastion" }
}

output "all" { value = stablekeys_host_allocation.this }

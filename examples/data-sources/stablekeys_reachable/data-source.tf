terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  services = {
    shop   = { needs = ["orders"] }
    orders = { needs = ["db"] }
    db     = {}
  }
}

data "stablekeys_reachable" "needs" {
  nodes = local.services
  via   = "needs?"
  value = "distance"
}

resource "terraform_data" "dependency" {
  for_each = data.stablekeys_reachable.needs.result
  input    = each.value
}

output "distances" { value = data.stablekeys_reachable.needs.result }

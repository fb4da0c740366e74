terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  everywhere = { api = { limits = { cpu = 1, memory = 512 }, alarms = ["errors"] } }
  live       = { api = { limits = { cpu = 4, memory = null }, alarms = ["latency"] } }
}

data "stablekeys_deep_merge" "services" {
  maps      = [local.everywhere, local.live]
  lists     = "union"
  sensitive = false
}

resource "terraform_data" "service" {
  for_each = data.stablekeys_deep_merge.services.result
  input    = each.value
}

output "services" { value = data.stablekeys_deep_merge.services.result }

terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  everywhere = { api = { limits = { cpu = 1, memory = 512 }, alarms = ["errors"] } }
  live       = { api = { limits = { cpu = 4, memory = null }, alarms = ["latency"] } }

  services = provider::stablekeys::deep_merge([local.everywhere, local.live], { lists = "union" })
}

resource "terraform_data" "service" {
  for_each = local.services
  input    = each.value
}

output "services" { value = local.services }

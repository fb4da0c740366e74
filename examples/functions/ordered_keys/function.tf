terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  # The catch-all rule comes last, though its name sorts first.
  rules = [{ name = "login", path = "/login" }, { name = "api", path = "/api" }, { name = "all", path = "/" }]

  order = provider::stablekeys::ordered_keys(local.rules, "{rule:name}")
}

resource "stablekeys_number_allocation" "priority" {
  keys    = local.order
  min     = 100
  max     = 999
  ordered = true
}

output "order" { value = local.order }

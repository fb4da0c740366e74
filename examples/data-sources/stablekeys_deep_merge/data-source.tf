data "stablekeys_deep_merge" "services" {
  maps = [
    { api = { limits = { cpu = 1, memory = 512 }, alarms = ["errors"] } },
    { api = { limits = { cpu = 4, memory = null }, alarms = ["latency"] } },
  ]
  lists     = "union"
  sensitive = false
}

resource "terraform_data" "service" {
  for_each = data.stablekeys_deep_merge.services.result
  input    = each.value
}

output "services" { value = data.stablekeys_deep_merge.services.result }

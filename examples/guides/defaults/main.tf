locals {
  envs = {
    dev  = null
    live = { tiers = { app = 22, db = null, cache = 27 } }
  }

  sizes = provider::stablekeys::flatten_map(local.envs, "{env}.tiers.{tier}", {
    defaults = { env = { tiers = { app = 24, db = 26 } } }
    value    = "tier"
  })
}

output "sizes" { value = local.sizes }

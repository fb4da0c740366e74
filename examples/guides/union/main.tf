locals {
  rules = {
    ssh  = { port = 22, groups = ["bastion"], cidrs = ["10.8.0.0/16"] }
    http = { port = 80, groups = "balancer" }
  }

  sources = provider::stablekeys::flatten_map(local.rules, "{rule}.{kind=groups?|cidrs?}.{source}", {
    value = { port = "rule.port", kind = "kind_key", source = "source" }
  })
}

output "sources" { value = local.sources }

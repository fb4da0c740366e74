variable "rules" {
  default = {
    web  = { ports = [80, 443], groups = ["balancer"] }
    ssh  = { ports = [22], groups = ["bastion"], cidrs = ["10.8.0.0/16"] }
    peer = { ports = ["all"], groups = ["app"] }
  }
}

locals {
  by_hand = merge(flatten([for name, rule in var.rules : [for port in rule.ports : [for kind in ["groups", "cidrs"] : {
    for source in lookup(rule, kind, []) : "${name}/${port}/${source}" => { port = port, kind = kind, source = source }
  }]]])...)

  with_stablekeys = provider::stablekeys::flatten_map(var.rules, ["{rule}.ports.{port}", "{rule}.{kind=groups?|cidrs?}.{source}"], {
    attributes = { rule = ["ports", "groups", "cidrs"] }
    key        = "{rule}/{port}/{source}"
    value      = { port = "port", kind = "kind_key", source = "source" }
  })
}

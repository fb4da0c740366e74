variable "rules" { default = { web = { ports = [80, 443] }, ping = {} } }

locals {
  by_hand = merge([for name, rule in var.rules : {
    for port in lookup(rule, "ports", [null]) : "${name}/${coalesce(port, "any")}" => port
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.rules, "{rule}.ports?.{port}", {
    if_absent = { port = "any" }
    value     = "port"
  })
}

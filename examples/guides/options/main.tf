variable "create" { default = true }

locals {
  subnets = yamldecode(<<-YAML
    web: { zone: a, public: true }
    app: { zone: b }
    db:
    old: { zone: a, retired: true }
  YAML
  )

  private = provider::stablekeys::flatten_map(local.subnets, "{subnet}", {
    enabled    = var.create
    attributes = { subnet = ["zone", "public", "retired"] }
    defaults   = { subnet = { zone = "a", public = false } }
    where      = { "subnet.public" = false }
    unless     = "subnet.retired?"
    key        = "{subnet}-{subnet.zone}"
    value      = { name = "subnet_key", zone = "subnet.zone" }
  })
}

output "private" { value = local.private }

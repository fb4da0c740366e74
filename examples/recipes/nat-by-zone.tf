variable "nats" { default = { first = { zone = "a" }, second = { zone = "b" } } }
variable "subnets" { default = { app = { zone = "b", tier = "private" }, web = { zone = "c", tier = "public" } } }

locals {
  by_hand = { for name, subnet in var.subnets : name => one([
    for key, nat in var.nats : key if nat.zone == subnet.zone
  ]) if subnet.tier == "private" }

  with_stablekeys = provider::stablekeys::flatten_map(var.subnets, "{subnet}", {
    where = { "subnet.tier" = "private" }
    join  = { nat = { from = var.nats, on = { zone = "{subnet.zone}" } } }
    value = "nat_key"
  })
}

variable "hosts" {
  type    = list(string)
  default = ["db-1", "db-2", "db-3"]
}

variable "subnets" {
  type    = map(string)
  default = { a = "10.0.0.0/24", b = "10.0.1.0/24" }
}

resource "stablekeys_zone_allocation" "db" {
  keys  = var.hosts
  zones = keys(var.subnets)
}

resource "stablekeys_host_allocation" "db" {
  for_each   = var.subnets
  cidr_block = each.value
  keys       = [for host, zone in stablekeys_zone_allocation.db.placements : host if zone == each.key]
}

resource "terraform_data" "host" {
  for_each = toset(var.hosts)
  input    = stablekeys_host_allocation.db[stablekeys_zone_allocation.db.placements[each.key]].addresses[each.key]
}

output "addresses" { value = { for name, host in terraform_data.host : name => host.input } }

variable "nodes" {
  type    = list(string)
  default = ["node-1", "node-2", "node-3"]
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

resource "stablekeys_zone_allocation" "cluster" {
  keys  = var.nodes
  zones = var.zones
}

# Loop over your own keys, and look each one up inside the resource.
resource "terraform_data" "node" {
  for_each         = toset(var.nodes)
  triggers_replace = stablekeys_zone_allocation.cluster.placements[each.key]
}

output "placements" { value = stablekeys_zone_allocation.cluster.placements }

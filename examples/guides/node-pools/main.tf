locals {
  pools = { web = { count = 2 }, db = { count = 1 } }
  nodes = provider::stablekeys::flatten_map(local.pools, "{pool}.count.{node:1..}")
}

output "nodes" { value = keys(local.nodes) }

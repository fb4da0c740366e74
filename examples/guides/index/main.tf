locals {
  disks = [{ name = "boot" }, { name = "data" }]

  positions = provider::stablekeys::flatten_map(local.disks, "{disk:name}", { value = "disk#" })
}

output "positions" { value = local.positions }

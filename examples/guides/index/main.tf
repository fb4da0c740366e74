locals {
  disks = [{ name = "boot" }, { name = "data" }]

  slots = provider::stablekeys::flatten_map(local.disks, "{disk:name}", { value = "disk#" })
}

output "slots" { value = local.slots }

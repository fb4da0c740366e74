variable "disks" {
  type    = list(string)
  default = ["logs", "data"]
}

resource "stablekeys_number_allocation" "lun" {
  keys   = var.disks
  min    = 0
  max    = 63
  pinned = { scratch = 10 }
}

locals {
  # values() sorts a map by its keys as text, so pad the numbers with zeros.
  by_number = values({
    for key, number in stablekeys_number_allocation.lun.numbers : format("%019d", number) => key
  })
}

output "by_number" { value = local.by_number }

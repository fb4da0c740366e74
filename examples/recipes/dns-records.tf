variable "zones" {
  default = { "example.com" = [{ name = "www", type = "A", ttl = 60 }, { name = "www", type = "AAAA", ttl = 60 }] }
}

locals {
  by_hand = merge([for zone, records in var.zones : {
    for record in records : "${record.name}.${zone} ${record.type}" => record
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.zones, "{zone}.{record:name}", {
    key   = "{record}.{zone} {record.type}"
    value = "record"
  })
}

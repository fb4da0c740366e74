locals {
  zones = { "example.com" = { records = [{ name = "www", type = "A", ttl = 60 }, { name = "www", type = "AAAA", ttl = 300 }] } }

  records = provider::stablekeys::flatten_map(local.zones, "{zone}.records.{record:name}", {
    key   = "{record}.{zone} {record.type}"
    value = "record.ttl"
  })
}

output "records" { value = local.records }

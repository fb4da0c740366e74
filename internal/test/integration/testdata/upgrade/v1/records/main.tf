variable "zone" { type = object({ zone_id = string, name = string }) }
variable "records" { type = list(map(string)) }

resource "aws_route53_record" "this" {
  for_each = { for record in var.records : "${record.host} ${record.type}" => record }
  zone_id  = var.zone.zone_id
  name     = trimprefix("${each.value.host}.${var.zone.name}", ".")
  type     = each.value.type
  ttl      = 300
  records  = [each.value.value]
}

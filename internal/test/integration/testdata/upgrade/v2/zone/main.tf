# One module has the zone and its records, and the caller names the records.
variable "domain" { type = string }
variable "records" { type = map(map(string)) }

resource "aws_route53_zone" "this" {
  count = 1
  name  = var.domain
}

resource "aws_route53_record" "this" {
  for_each = var.records
  zone_id  = aws_route53_zone.this[0].zone_id
  name     = trimprefix("${each.value.host}.${var.domain}", ".")
  type     = each.value.type
  ttl      = 300
  records  = [each.value.value]
}

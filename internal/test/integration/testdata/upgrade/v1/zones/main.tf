variable "domains" { type = set(string) }

resource "aws_route53_zone" "this" {
  for_each = var.domains
  name     = each.key
}

output "zones" { value = aws_route53_zone.this }

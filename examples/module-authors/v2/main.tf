variable "names" { type = list(string) }

resource "terraform_data" "queue" {
  for_each         = toset(var.names)
  triggers_replace = each.key
}

resource "terraform_data" "depth_alarm" {
  for_each         = toset(var.names)
  triggers_replace = "${each.key}-depth"
}

variable "names" { type = list(string) }

resource "terraform_data" "queue" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}

resource "terraform_data" "alarm" {
  for_each         = toset(var.names)
  triggers_replace = "${each.key}-depth"
}

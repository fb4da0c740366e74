terraform {
  backend "local" {}
}

variable "users" { type = list(string) }

resource "terraform_data" "user" {
  for_each         = toset(var.users)
  triggers_replace = each.key
}

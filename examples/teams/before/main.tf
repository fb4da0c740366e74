terraform {
  backend "local" {}
}

variable "users" { type = list(string) }

resource "terraform_data" "user" {
  count            = length(var.users)
  triggers_replace = var.users[count.index]
}

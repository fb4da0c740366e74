# Stands in for a module that makes a database role. Its id is unknown until apply.
variable "name" { type = string }

resource "terraform_data" "role" { input = var.name }

output "name" { value = terraform_data.role.input }
output "id" { value = terraform_data.role.id }

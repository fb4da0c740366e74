# Stands in for a module that makes a virtual machine. Its address is unknown until apply.
variable "ip" { type = string }

resource "terraform_data" "nic" { input = var.ip }

output "ip" { value = terraform_data.nic.output }

variable "create" { default = true }
variable "queues" { default = { mail = { retries = 3, alarms = ["depth"] } } }

locals {
  by_hand = merge([for queue, settings in var.queues : {
    for name, value in settings : "${queue}/${name}" => value if var.create
  }]...)

  settings        = provider::stablekeys::flatten_map(var.queues, "{queue}.{setting}", { value = "setting" })
  with_stablekeys = { for key, entry in local.settings : key => entry if var.create }
}

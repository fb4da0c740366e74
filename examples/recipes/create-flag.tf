variable "create" { default = true }
variable "queues" { default = { mail = { retries = 3, alarms = ["depth"] } } }

locals {
  by_hand = merge([for queue, settings in var.queues : {
    for name, value in settings : "${queue}/${name}" => value if var.create
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.queues, "{queue}.{setting}", {
    enabled = var.create
    value   = "setting"
  })
}

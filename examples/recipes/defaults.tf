variable "queues" { default = { mail = { tags = { owner = "ada" } }, jobs = { retries = 5 } } }

locals {
  usual = { retries = 3, tags = { team = "platform" } }

  by_hand = { for name, queue in var.queues : name => merge(local.usual, queue, {
    tags = merge(local.usual.tags, lookup(queue, "tags", {}))
  }) }

  with_stablekeys = provider::stablekeys::flatten_map(var.queues, "{queue}", {
    defaults = { queue = local.usual }
    value    = "queue"
  })
}

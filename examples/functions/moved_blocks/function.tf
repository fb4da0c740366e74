terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

locals {
  # The resource had count = length(local.names), and is to have for_each.
  names   = ["web", "db"]
  renames = { for i, name in local.names : i => name }

  moves = provider::stablekeys::moved_blocks("aws_subnet.this", local.renames, { from_count = true })
}

output "moves" { value = local.moves }

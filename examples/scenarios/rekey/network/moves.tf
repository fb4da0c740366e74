locals {
  # { "shop/web" = "store/web", ... }
  renames = {
    for key, entry in local.subnets : "${entry.team.was}/${entry.subnet_key}" => key if entry.team.was != null
  }

  # Every resource that has these keys.
  moves = join("\n", compact([
    provider::stablekeys::moved_blocks("terraform_data.subnet", local.renames),
    provider::stablekeys::moved_blocks("terraform_data.route_table", local.renames),
  ]))
  moves_are_written = strcontains(try(file("${path.module}/moved.tf"), ""), local.moves)
}

# The plan fails until moved.tf has the blocks.
output "renames" {
  value = local.renames

  precondition {
    condition     = local.moves_are_written
    error_message = "Some keys were renamed, and moved.tf lacks their blocks. Run write-moves.sh."
  }
}

variable "members" { default = { admins = ["ada"], readers = ["ada", "bo"] } }

locals {
  by_hand = merge([for team, users in var.members : {
    for user in toset(users) : "${team}/${user}" => { team_key = team, user_key = user, user = user }
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.members, "{team}.{user}")
}

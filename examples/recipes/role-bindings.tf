variable "grants" { default = { logs = { roles = ["reader", "writer"], members = ["ada", "bo"] } } }

locals {
  by_hand = merge([for bucket, grant in var.grants : {
    for pair in setproduct(grant.roles, grant.members) : "${bucket}/${pair[0]}/${pair[1]}" => { role = pair[0], member = pair[1] }
  }]...)

  with_stablekeys = provider::stablekeys::flatten_map(var.grants, ["{bucket}.roles.{role}", "{bucket}.members.{member}"], {
    key   = "{bucket}/{role}/{member}"
    value = { role = "role", member = "member" }
  })
}

variable "hubs" { default = ["maple", "birch", "cedar"] }

locals {
  by_hand = merge([for i, from in sort(var.hubs) : {
    for j, to in sort(var.hubs) : "${from}/${to}" => { from_key = from, to_key = to } if i < j
  }]...)

  with_stablekeys = provider::stablekeys::mesh(var.hubs, { directed = false, omit = ["from", "to"] })
}

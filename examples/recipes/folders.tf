variable "tree" { default = { company = { labs = {}, retail = { shop = {} } } } }

locals {
  by_hand = merge(flatten([for a, below_a in var.tree : [{ (a) = null }, [
    for b, below_b in below_a : [{ "${a}/${b}" = a }, { for c in keys(below_b) : "${a}/${b}/${c}" => "${a}/${b}" }]
  ]]])...)

  with_stablekeys = provider::stablekeys::flatten_tree(var.tree, { value = "parent_key" })
}

locals {
  tree = { company = { budget = 10, teams = { labs = { budget = 30 }, retail = { teams = { shop = { budget = 50 } } } } } }

  teams = provider::stablekeys::flatten_tree(local.tree, {
    children = "teams"
    key      = "{node}"
    defaults = { node = { budget = 0 } }
  })

  # A team's path lists its ancestors and itself, so this gathers each budget under all of them.
  budgets = provider::stablekeys::group_map(local.teams, "{team}.path.{above}", "{above}", { value = "team.node.budget" })
}

output "totals" { value = { for team, budgets in local.budgets : team => sum(budgets) } }

variables {
  teams = {
    engineering = {}
    platform    = { parent = "engineering" }
  }
  groups = {
    a = { groups = ["b"], members = ["Ada@example.com"] }
    b = { groups = ["c"] }
    c = { groups = ["d"] }
    d = { groups = ["e"] }
    e = { groups = ["f"] }
    f = { members = ["ada@example.com", "bo@example.com"] }
  }
  grants = { read = { team = "engineering", group = "a", role = "reader" } }
}

run "groups_and_teams_nest_to_any_depth" {
  command = plan

  assert {
    condition     = contains(output.memberships, "a/bo@example.com")
    error_message = "A member of the sixth group should be a member of the first."
  }

  assert {
    condition     = keys(terraform_data.person) == ["ada@example.com", "bo@example.com"]
    error_message = "Two spellings of one address should be one person."
  }

  assert {
    condition     = output.grants == ["read/engineering", "read/platform"]
    error_message = "A grant should hold in the teams below its own."
  }
}

run "a_misspelt_parent_is_refused" {
  command = plan

  variables {
    teams = { engineering = {}, platform = { parent = "enginering" } }
  }

  expect_failures = [var.teams]
}

run "a_circle_of_groups_is_refused" {
  command = plan

  variables {
    groups = { a = { groups = ["b"] }, b = { groups = ["a"] } }
  }

  expect_failures = [var.groups]
}

folders = {
  "company"      = { name = "company", path = ["company"], depth = 1, parent_key = null, node = { roles = ["auditor"] } }
  "company/labs" = { name = "labs", path = ["company", "labs"], depth = 2, parent_key = "company", node = { roles = ["auditor", "editor"] } }
}

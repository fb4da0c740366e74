folders = {
  "company"      = { name = "company", path = ["company"], depth = 1, parent_key = null, node = { name = "company" } }
  "company/labs" = { name = "labs", path = ["company", "labs"], depth = 2, parent_key = "company", node = { name = "labs", owner = "ada" } }
}

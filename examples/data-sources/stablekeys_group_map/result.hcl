groups_of = {
  ada = ["analysts", "oncall"]
  bo  = ["analysts"]
}

range = "10.0.0.0/22"
teams = {
  shop = { subnets = { web = 24, db = 26 } }
}

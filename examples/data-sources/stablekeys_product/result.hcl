routes = {
  "east|10.8.0.0/16" = { table_key = "east", table = "rtb-1", range_key = "10.8.0.0/16", range = "10.8.0.0/16" }
  "west|10.8.0.0/16" = { table_key = "west", table = "rtb-2", range_key = "10.8.0.0/16", range = "10.8.0.0/16" }
}

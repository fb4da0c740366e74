subnets = {
  "hub/db"  = { network_key = "hub", subnet_key = "db", base_cidr_block = "10.0.0.0/16", cidr_block = "10.0.2.0/26", prefix_length = 26 }
  "hub/web" = { network_key = "hub", subnet_key = "web", base_cidr_block = "10.0.0.0/16", cidr_block = "10.0.0.0/24", prefix_length = 24 }
}

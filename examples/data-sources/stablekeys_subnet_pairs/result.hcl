subnets = {
  "hub/app" = { network_key = "hub", subnet_key = "app", base_cidr_block = "10.0.0.0/16", cidr_block = "10.0.0.0/24", prefix_length = 24 }
  "hub/db"  = { network_key = "hub", subnet_key = "db", base_cidr_block = "10.0.0.0/16", cidr_block = "10.0.1.0/24", prefix_length = 24 }
}

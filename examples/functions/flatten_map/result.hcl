subnets = {
  "hub/web" = { vpc_key = "hub", vpc = { region = "north" }, subnet_key = "web", subnet = { cidr = "10.0.1.0/24" } }
  "shop/db" = { vpc_key = "shop", vpc = { region = "south" }, subnet_key = "db", subnet = { cidr = "10.1.2.0/24" } }
}

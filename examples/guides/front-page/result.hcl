subnets = { "hub/db" = "10.0.2.0/24", "hub/web" = "10.0.1.0/24" }

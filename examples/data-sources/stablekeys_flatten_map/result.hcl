subnets = {
  "hub/app"  = { workload = "hub", cidr = "10.0.0.0/24" }
  "hub/db"   = { workload = "hub", cidr = "10.0.1.0/24" }
  "shop/app" = { workload = "shop", cidr = "10.1.0.0/24" }
  "shop/db"  = { workload = "shop", cidr = "10.1.1.0/24" }
}

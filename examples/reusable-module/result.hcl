cidr_blocks = {
  "hub/db"  = "10.0.2.0/26"
  "hub/web" = "10.0.0.0/24"
}

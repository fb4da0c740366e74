routes = {
  "shop/app" = { zone = "a", nat_key = "first" }
  "shop/db"  = { zone = "b", nat_key = "second" }
}

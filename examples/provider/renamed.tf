provider "stablekeys" {
  renamed = [{ from = "shop/web", to = "store/web", holding = "10.0.0.0/24" }]
}

grants = {
  reports = { request = { schema = "sales", privileges = "r" }, role = "sales_r" }
}

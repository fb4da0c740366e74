grants = {
  loader  = { request = { schema = "stock", privileges = "rwx" }, role = "stock_rwx" }
  reports = { request = { schema = "sales", privileges = "r" }, role = "sales_r" }
}

grants = { "ada/sales" = "sales_r", "ada/stock" = "stock_r" }

distances = { "orders/db" = 1, "shop/db" = 2, "shop/orders" = 1 }

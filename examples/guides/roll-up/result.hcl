totals = { company = 90, labs = 30, retail = 50, shop = 50 }

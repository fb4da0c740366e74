monitored = { mail = "25", shop = "443" }

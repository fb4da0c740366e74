rules = { "https/api" = { listener = "https", path = "/api", weight = 9 } }

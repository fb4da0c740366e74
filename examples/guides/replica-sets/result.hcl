placements = { cache = { cache-1 = "a", cache-2 = "b" }, db = { db-1 = "a", db-2 = "b" } }

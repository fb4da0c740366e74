positions = { boot = 0, data = 1 }

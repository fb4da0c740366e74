order = ["login", "api", "all"]

tags = { env = "live", owner = "ada", team = "platform" }

parents = { engineering = null, platform = "engineering", storage = "platform" }

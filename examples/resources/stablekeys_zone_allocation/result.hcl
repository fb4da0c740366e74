placements = { node-1 = "a", node-2 = "b", node-3 = "a" }

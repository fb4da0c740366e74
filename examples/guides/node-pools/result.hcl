nodes = ["db/1", "web/1", "web/2"]

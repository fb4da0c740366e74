by_number = ["data", "logs", "scratch"]

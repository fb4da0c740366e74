hosts = ["web"]

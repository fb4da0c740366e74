numbers = { ssh = 110, https = 120, deny-rest = 4000 }

gateways = { lab = null, web = "internet" }

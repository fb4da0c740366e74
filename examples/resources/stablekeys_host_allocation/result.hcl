addresses = { dns = "10.0.1.53", jump = "10.0.1.4", ldap = "10.0.1.5" }

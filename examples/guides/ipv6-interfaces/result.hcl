blocks = { db = "2001:db8::1:0:0/96", web = "2001:db8::ffff:fffe:0:0/96" }

sources = {
  "http/groups/balancer"  = { port = 80, kind = "groups", source = "balancer" }
  "ssh/cidrs/10.8.0.0/16" = { port = 22, kind = "cidrs", source = "10.8.0.0/16" }
  "ssh/groups/bastion"    = { port = 22, kind = "groups", source = "bastion" }
}

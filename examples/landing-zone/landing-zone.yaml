name: example-landing-zone
region: eu-west-1
supernet: 10.0.0.0/16

# What each VPC and each tier has, unless it says otherwise. A size is a prefix length.
defaults:
  vpc:
    ranges: { main: 20 }
    internet: true
    ipv6: false
    acl:
      - { name: in, action: allow, cidr: 0.0.0.0/0 }
      - { name: out, action: allow, cidr: 0.0.0.0/0, egress: true }
  tier:
    zones: [a, b]
    size: 24
    public: false

# Every other VPC is a spoke, and is peered with the hub.
vpcs:
  hub:
    tiers:
      edge: { size: 26, public: true }
      tools: { zones: [a] }
  shop:
    tiers:
      edge: { size: 26, public: true }
      app: {}
  data:
    ranges: { main: 22 }
    internet: false
    tiers:
      db: { size: 26 }
    acl:
      - { name: in, action: allow, cidr: 10.0.0.0/16 }
      - { name: out, action: allow, cidr: 10.0.0.0/16, egress: true }

services:
  bastion:
    tier: hub/tools
    hosts: [jump]
    ingress:
      ssh: { port: 22, cidrs: [198.51.100.0/24] }
  customer_checkout:
    tier: shop/app
    hosts: [web-1, web-2, web-3]
    balanced_port: 8080
    ingress:
      http: { port: 8080, cidrs: [10.0.0.0/16] }
      ssh: { port: 22, services: [bastion] }
  warehouse:
    tier: data/db
    hosts: [primary, standby]
    ingress:
      sql: { port: 5432, services: [bastion, warehouse] }

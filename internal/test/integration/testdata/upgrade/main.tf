module "zones" {
  source  = "./v1/zones"
  domains = ["shop.example"]
}

module "records" {
  source = "./v1/records"
  zone   = module.zones.zones["shop.example"]
  records = [
    { host = "", type = "A", value = "192.0.2.1" },
    { host = "", type = "MX", value = "10 mail.shop.example" },
    { host = "www", type = "A", value = "192.0.2.1" },
  ]
}

module "access" {
  source   = "./v1/access"
  user     = "deploy"
  policies = [aws_iam_policy.read["media"].arn, aws_iam_policy.read["logs"].arn]
}

module "database" {
  source = "./v1/cluster"
  name   = "shop"
  nodes  = 2
}

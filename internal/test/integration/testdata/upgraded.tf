module "dns" {
  source = "./v2/zone"
  domain = "shop.example"
  records = {
    apex    = { host = "", type = "A", value = "192.0.2.1" }
    mail    = { host = "", type = "MX", value = "10 mail.shop.example" }
    "www/A" = { host = "www", type = "A", value = "192.0.2.1" }
  }
}

module "access" {
  source   = "./v2/access"
  user     = "deploy"
  policies = { for name, policy in aws_iam_policy.read : name => policy.arn }
}

module "cluster" {
  source = "./v2/cluster"
  name   = "shop"
  nodes  = ["1", "2"]
}

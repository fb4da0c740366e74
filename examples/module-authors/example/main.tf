module "queues" {
  source = "../"
  names  = ["mail", "jobs"]
}

# The nodes have keys, which count from 1.
variable "name" { type = string }
variable "nodes" { type = set(string) }

resource "random_password" "master" {
  length  = 16
  special = false
}

resource "aws_rds_cluster" "this" {
  cluster_identifier  = var.name
  engine              = "aurora-postgresql"
  master_username     = "root"
  master_password     = random_password.master.result
  skip_final_snapshot = true
}

resource "aws_db_parameter_group" "node" {
  for_each = var.nodes
  name     = "${aws_rds_cluster.this.id}-${each.key}"
  family   = "aurora-postgresql15"
}

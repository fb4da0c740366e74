variable "name" { type = string }
variable "nodes" { type = number }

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
  count  = var.nodes
  name   = "${aws_rds_cluster.this.id}-${count.index + 1}"
  family = "aurora-postgresql15"
}

terraform {
  required_providers {
    postgresql = { source = "cyrilgdn/postgresql", version = "~> 1.26" }
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

variable "port" {
  description = "The port of a PostgreSQL server on this machine."
  type        = number
}

provider "postgresql" {
  host     = "127.0.0.1"
  port     = var.port
  username = "postgres"
  sslmode  = "disable"
}

terraform {
  required_providers {
    aws        = { source = "hashicorp/aws", version = "~> 6.0" }
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

variable "endpoint" {
  description = "Where moto, a stand-in for AWS, listens."
  type        = string
  default     = "http://127.0.0.1:5000"
}

# These settings keep every request on this machine. To use a real account, keep only the region.
provider "aws" {
  region = "eu-west-1"

  access_key                  = "example"
  secret_key                  = "example"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true

  endpoints {
    ec2 = var.endpoint
  }
}

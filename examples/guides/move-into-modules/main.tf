locals {
  buckets = ["logs"]

  moves = provider::stablekeys::moved_blocks("aws_s3_bucket.this", local.buckets, {
    to = "module.bucket[{key}].aws_s3_bucket.this"
  })
}

output "moves" { value = local.moves }

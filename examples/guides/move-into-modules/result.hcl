moves = <<-EOT
  moved {
    from = aws_s3_bucket.this["logs"]
    to   = module.bucket["logs"].aws_s3_bucket.this
  }
EOT

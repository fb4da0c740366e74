moves = <<EOT
moved {
  from = aws_subnet.this[0]
  to   = aws_subnet.this["web"]
}

moved {
  from = aws_subnet.this[1]
  to   = aws_subnet.this["db"]
}
EOT

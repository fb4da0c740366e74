records = {
  "www.example.com A"    = 60
  "www.example.com AAAA" = 300
}

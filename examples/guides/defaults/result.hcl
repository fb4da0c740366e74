sizes = {
  "dev/app"    = 24
  "dev/db"     = 26
  "live/app"   = 22
  "live/cache" = 27
  "live/db"    = 26
}

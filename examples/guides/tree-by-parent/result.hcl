depths = {
  "engineering"                  = 1
  "engineering/platform"         = 2
  "engineering/platform/storage" = 3
}

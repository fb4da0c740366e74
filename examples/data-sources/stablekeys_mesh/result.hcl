peerings = {
  "birch/cedar" = { from_key = "birch", from = "vpc-2", to_key = "cedar", to = "vpc-3" }
  "birch/maple" = { from_key = "birch", from = "vpc-2", to_key = "maple", to = "vpc-1" }
  "cedar/maple" = { from_key = "cedar", from = "vpc-3", to_key = "maple", to = "vpc-1" }
}

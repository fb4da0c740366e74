peerings = {
  "lab/maple"  = "south"
  "shop/birch" = "north"
  "shop/cedar" = "north"
}

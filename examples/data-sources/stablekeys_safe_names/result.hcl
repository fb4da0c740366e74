names = {
  exports = "birch-mill-live-m-ac90a6"
  web     = "birch-mill-live-web"
}

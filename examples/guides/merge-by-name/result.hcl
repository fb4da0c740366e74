task = {
  containers = [{ name = "app", cpu = 4, image = "app:7" }, { name = "proxy", cpu = 1 }]
}

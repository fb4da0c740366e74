private = {
  app-b = { name = "app", zone = "b" }
  db-a  = { name = "db", zone = "a" }
}

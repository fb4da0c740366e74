grants = {
  invoices-encrypt = { ring = "Invoices", role = "encrypt" }
  orders-decrypt   = { ring = "Orders", role = "decrypt" }
  orders-encrypt   = { ring = "Orders", role = "encrypt" }
}

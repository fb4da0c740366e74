locals {
  rows = csvdecode(<<-CSV
    name,tier,port,active
    shop,web,443,TRUE
    mail,app,25,true
    demo,web,8080,
    wiki,web,80,TRUE
  CSV
  )

  monitored = provider::stablekeys::flatten_map(local.rows, "{row:name}", {
    where  = { "row.active" = true, "row.tier" = ["web", "app"] }
    unless = { "row.port" = 80 }
    value  = "row.port"
  })
}

output "monitored" { value = local.monitored }

holds = {
  "engineers/oncall" = { from_key = "engineers", to_key = "oncall", distance = 1 }
  "staff/engineers"  = { from_key = "staff", to_key = "engineers", distance = 1 }
  "staff/oncall"     = { from_key = "staff", to_key = "oncall", distance = 2 }
}

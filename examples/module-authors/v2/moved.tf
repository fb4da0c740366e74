moved {
  from = terraform_data.alarm
  to   = terraform_data.depth_alarm
}

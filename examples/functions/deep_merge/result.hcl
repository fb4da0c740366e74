services = {
  api = { limits = { cpu = 4, memory = 512 }, alarms = ["errors", "latency"] }
}

memberships = [
  "engineers/ada@example.com", "engineers/bo@example.com",
  "oncall/ada@example.com", "oncall/bo@example.com",
  "staff/ada@example.com", "staff/bo@example.com", "staff/cy@example.com",
]
grants = ["deploy/storage", "read/engineering", "read/platform", "read/storage"]

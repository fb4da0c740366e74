people = { "ada@example.com" = ["analysts", "oncall"] }

why = "TODO"

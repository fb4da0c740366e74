people_of = { engineers = ["ada"], staff = ["ada", "cy"] }

why = {
  faults = []
  left_out = [
    {
      place  = "input[\"hub\"].subnets[\"web\"]"
      by     = "where"
      reason = "The part \"subnet.tier\" is not among the values of where[\"subnet.tier\"], so where leaves it out."
    },
    {
      place  = "input[\"lab\"]"
      by     = "path"
      reason = "The collection of the level {subnet} is null, missing or empty."
    },
  ]
  unknown = []
}

import {
  to = stablekeys_number_allocation.priority
  id = "{\"ssh\":200,\"https\":300,\"deny-rest\":4000}"
}

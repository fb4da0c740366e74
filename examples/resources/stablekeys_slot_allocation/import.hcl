import {
  to = stablekeys_slot_allocation.tables
  id = "[1,0]"
}

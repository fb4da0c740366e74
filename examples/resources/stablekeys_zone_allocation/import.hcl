import {
  to = stablekeys_zone_allocation.cluster
  id = "{\"node-1\":\"b\",\"node-2\":\"b\",\"node-3\":\"a\"}"
}

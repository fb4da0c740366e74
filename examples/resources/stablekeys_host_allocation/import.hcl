import {
  to = stablekeys_host_allocation.subnet
  id = "{\"dns\":\"10.0.1.53\",\"jump\":\"10.0.1.20\",\"ldap\":\"10.0.1.9\"}"
}

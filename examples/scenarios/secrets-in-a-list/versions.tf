terraform {
  required_providers {
    stablekeys = { source = "stablekeys/stablekeys" }
  }
}

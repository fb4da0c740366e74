locals {
  secrets = {
    dev    = { token = sensitive("example-token-dev") }
    shared = sensitive("example-token-shared")
  }

  names = provider::stablekeys::flatten_map(local.secrets, "{env}.{secret:@}")
}

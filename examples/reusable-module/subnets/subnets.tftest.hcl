variables {
  networks = {
    empty = { base_cidr_block = "10.1.0.0/16" }
    hub = {
      base_cidr_block = "10.0.0.0/16"
      subnets = {
        web = { cidr_block = "10.0.0.0/24", public = true }
        db  = { prefix_length = 26, netnum = 8 }
      }
    }
  }
}

run "keys_are_known_in_the_plan" {
  command = plan

  assert {
    condition     = output.cidr_blocks == { "hub/db" = "10.0.2.0/26", "hub/web" = "10.0.0.0/24" }
    error_message = "Each subnet should have its block."
  }

  assert {
    condition     = keys(terraform_data.default_route) == ["hub/web"]
    error_message = "Only the public subnet should have a default route."
  }
}

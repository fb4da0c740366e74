variable "hosts" {
  type    = list(string)
  default = ["dns", "jump", "ldap"]
}

resource "stablekeys_host_allocation" "subnet" {
  cidr_block = "10.0.1.0/24"
  keys       = var.hosts
  pinned     = { dns = "10.0.1.53" }
}

# Loop over your own keys, and look each one up inside the resource.
resource "terraform_data" "interface" {
  for_each         = toset(var.hosts)
  triggers_replace = stablekeys_host_allocation.subnet.addresses[each.key]
}

output "addresses" { value = stablekeys_host_allocation.subnet.addresses }

variable "teams" {
  description = "Each team's subnets, by prefix length."
  type        = map(object({ subnets = map(number), label = optional(string) }))
}

variable "range" {
  type = string
}

variable "secondary_ranges" {
  type    = list(string)
  default = []
}

variable "allow_readdress" {
  type    = bool
  default = null
}

variable "teams" {
  description = "Each team's subnets, by prefix length. A team that was renamed says what it was called."
  type        = map(object({ subnets = map(number), label = optional(string), was = optional(string) }))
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
  default = false
}

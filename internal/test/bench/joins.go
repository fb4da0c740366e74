package main

import (
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

const (
	joinVariables = `
		variable "subnets" {}
		variable "nats" {}
		output "last" { value = "${length(local.result)} ${local.result["n000999"]}" }`
	joinWithCall = engine.Versions + `
		locals {
		  result = provider::stablekeys::flatten_map(var.subnets, "{subnet}", {
		    join  = { nat = { from = var.nats, on = { vpc = "{subnet.vpc}", zone = "{subnet.zone}" } } }
		    value = "nat_key"
		  })
		}`
	joinBySearch = `
		locals {
		  result = { for key, subnet in var.subnets : key => one([
		    for name, nat in var.nats : name if nat.vpc == subnet.vpc && nat.zone == subnet.zone
		  ]) }
		}`
	joinByIndex = `
		locals {
		  index  = { for name, nat in var.nats : "${nat.vpc}/${nat.zone}" => name }
		  result = { for key, subnet in var.subnets : key => local.index["${subnet.vpc}/${subnet.zone}"] }
		}`
)

// joins compares whole plans that join 1,000 elements with 1,000 on two attributes.
func (b *bench) joins() {
	variables := cty.ObjectVal(map[string]cty.Value{"subnets": workload.Subnets(1000), "nats": workload.Subnets(1000)})
	files := map[string][]byte{"terraform.tfvars.json": must(ctyjson.SimpleJSONValue{Value: variables}.MarshalJSON())}
	plan := func(config string) func() {
		return b.planner(engine.Module, config+joinVariables, files, "1000 n000999")
	}
	ours := plan(joinWithCall)
	compare("Whole plan, joining 1,000 with 1,000", "HCL that searches, `one([for … if …])`", 5, 0.2, ours, plan(joinBySearch))
	compare("The same", "HCL that builds an index", 15, 0, ours, plan(joinByIndex))
}

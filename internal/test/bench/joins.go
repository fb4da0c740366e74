package main

import (
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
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
	subnets := workload.Subnets(1000)
	call := workload.Joined(1000)
	call.Args["value"] = cty.StringVal("nat_key")
	variables := cty.ObjectVal(map[string]cty.Value{"subnets": subnets, "nats": subnets})
	files := map[string][]byte{
		"terraform.tfvars.json": must(ctyjson.SimpleJSONValue{Value: variables}.MarshalJSON()),
		floorResult:             must(workload.Invoke(b.ctx, provider.New("bench"), call.AsFunction())),
	}
	plan := func(providerPackage, config string) func() {
		return b.planner(providerPackage, config+joinVariables, files, "1000 n000999")
	}
	ours := plan(engine.Module, joinWithCall)
	compare("Whole plan, joining 1,000 with 1,000", "the floor", 5*pairs, 1.10, ours, plan(floorPackage, joinWithCall))
	compare("The same", "HCL that searches, `one([for … if …])`", 5, 0.2, ours, plan(engine.Module, joinBySearch))
	compare("The same", "HCL that builds an index", pairs, 0, ours, plan(engine.Module, joinByIndex))
}

package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

const (
	floorPackage = engine.Module + "/internal/test/bench/floor"
	// floorResult is the file that holds what the floor returns.
	floorResult = "result"
	path        = "{vpc}.subnets.{subnet}"

	withCall = engine.Versions + `
		variable "vpcs" {}
		locals { result = provider::stablekeys::flatten_map(var.vpcs, "` + path + `") }`
	byHand = `
		variable "vpcs" {}
		locals {
		  result = merge([for vpc_key, vpc in var.vpcs : { for subnet_key, subnet in vpc.subnets : "${vpc_key}/${subnet_key}" => {
		    vpc_key = vpc_key, vpc = { base_cidr_block = vpc.base_cidr_block }, subnet_key = subnet_key, subnet = subnet
		  } }]...)
		}`
	instances = `
		resource "terraform_data" "this" {
		  for_each = local.result
		  input    = each.value.subnet.cidr_block
		}`
	countOnly = `
		output "entries" { value = length(local.result) }`
)

// pairs is how often two whole plans are compared. A target against the floor is narrower than the noise of so few,
// and takes a multiple.
const pairs = 15

// plans compares whole plans from an empty state: with the provider, with the floor, and in plain HCL.
func (b *bench) plans() {
	ours, floor, plain := b.threeWays(1000, instances, "Plan: 1000 to add")
	compare("Whole plan, 1,000 instances from `flatten_map`", "the floor", 10*pairs, 1.03, ours, floor)
	compare("The same", "hand-written HCL", pairs, 1.5, ours, plain)
	compare("The floor itself", "hand-written HCL", pairs, 0, floor, plain)
	ours, floor, plain = b.threeWays(10_000, countOnly, "entries = 10000")
	compare("The transform alone, 10,000 entries", "the floor", 3*pairs, 1.07, ours, floor)
	compare("The same", "hand-written HCL", pairs, 0, ours, plain)
}

func (b *bench) threeWays(entries int, use, prints string) (ours, floor, plain func()) {
	input := workload.Networks(entries)
	call := workload.Call{Op: "flatten_map", Args: ops.Args{"input": input, "path": cty.StringVal(path)}}
	files := map[string][]byte{
		"terraform.tfvars.json": must(ctyjson.SimpleJSONValue{Value: cty.ObjectVal(map[string]cty.Value{"vpcs": input})}.MarshalJSON()),
		floorResult:             must(workload.Invoke(b.ctx, provider.New("bench"), call.AsFunction())),
	}
	return b.planner(engine.Module, withCall+use, files, prints), b.planner(floorPackage, withCall+use, files, prints), b.planner(engine.Module, byHand+use, files, prints)
}

// planner sets a configuration up, and gives the function that plans it and checks what that prints.
func (b *bench) planner(providerPackage, config string, files map[string][]byte, prints string) func() {
	if b.envs == nil {
		b.envs = map[string]map[string]string{}
	}
	if b.envs[providerPackage] == nil {
		b.envs[providerPackage] = must(engine.Install(b.ctx, must(os.MkdirTemp(b.dir, "provider")), providerPackage))
	}
	dir := must(os.MkdirTemp(b.dir, "plan"))
	check(os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600))
	for name, content := range files {
		check(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	env := map[string]string{"FLOOR_RESULT": filepath.Join(dir, floorResult), "HOME": dir, "PATH": os.Getenv("PATH")}
	maps.Copy(env, b.envs[providerPackage])
	tf := must(tfexec.NewTerraform(dir, must(engine.Find())))
	check(tf.SetEnv(env))
	check(tf.Init(b.ctx))
	return func() {
		var output strings.Builder
		tf.SetStdout(&output)
		if must(tf.Plan(b.ctx)); !strings.Contains(output.String(), prints) {
			check(fmt.Errorf("the plan did not print %q", prints))
		}
	}
}

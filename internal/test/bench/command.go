package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	commandengine "github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// rekeyed has four resources that were made by count. Only the subnets have a value of their own, and a tag of theirs
// changes. The tables are known only by what refers to them. Each resource is read through a local, since an index
// into the resource itself would cost the engine quadratic time, and so flatter the matching.
const rekeyed = `
	variable "zones" { type = number }
	locals {
	  blocks  = { for i in range(ceil(var.zones / 250)) : i => range(min(250, var.zones - 250 * i)) }
	  zones   = merge([for i, row in local.blocks : { for j in row : md5("${i}.${j}") => "10.${i}.${j}.0/24" }]...)
	  subnets = { for key, subnet in terraform_data.subnet : key => subnet.id }
	  tables  = { for key, table in terraform_data.table : key => table.id }
	  links   = { for key, link in terraform_data.link : key => link.id }
	}
	resource "terraform_data" "subnet" {
	  for_each         = local.zones
	  triggers_replace = { block = each.value }
	  input            = { stage = "new" }
	}
	resource "terraform_data" "table" { for_each = local.zones }
	resource "terraform_data" "link" {
	  for_each         = local.zones
	  triggers_replace = { subnet = local.subnets[each.key], table = local.tables[each.key] }
	}
	resource "terraform_data" "gateway" {
	  for_each         = local.zones
	  triggers_replace = { link = local.links[each.key] }
	}`

// command measures stablekeys moves as it takes instances from count to for_each.
func (b *bench) command() {
	few, _ := b.roundsOfMoves(500)
	many, planning := b.roundsOfMoves(5000)
	row("Plans of `stablekeys moves`, 5,000 instances", "500 instances", fmt.Sprintf("%d (%d)", len(many), len(few)), "no more, and at most 6", len(many) <= min(len(few), 6))

	matching := func(rounds []match.Round) func() {
		return func() {
			for n := range rounds {
				_, _, err := match.Next(rounds[:n+1], nil)
				check(err)
			}
		}
	}
	start := time.Now()
	matching(many)()
	share := time.Since(start).Seconds() / planning.Seconds()
	row("Matching 5,000 instances", "their plans", fmt.Sprintf("%.3f× (%.0f ms, %.0f s)", share, share*planning.Seconds()*1000, planning.Seconds()), "0.1×", share < 0.1)
	compare("The same", "500 instances", 5, 15, matching(many), matching(few))
}

// roundsOfMoves runs the matcher with a real engine, and gives its rounds and the time that their plans took.
func (b *bench) roundsOfMoves(instances int) (rounds []match.Round, planning time.Duration) {
	dir, home := must(os.MkdirTemp(b.dir, "command")), must(os.Getwd())
	for name, value := range must(engine.Mirror(dir)) {
		check(os.Setenv(name, value))
	}
	check(os.WriteFile(filepath.Join(dir, "main.tf"), []byte(rekeyed), 0o600))
	check(os.WriteFile(filepath.Join(dir, "terraform.tfstate"), stateByCount(instances/4), 0o600))
	program := commandengine.Engine(must(engine.Find()))
	check(os.Chdir(dir))
	planner := must(program.Open([]string{"-var=zones=" + strconv.Itoa(instances/4)}))
	defer func() { check(errors.Join(planner.Close(), os.Chdir(home))) }()

	try := func(trial match.Trial) (match.Round, error) {
		start := time.Now()
		planned, err := planner.Plan(b.ctx, write.Trial(trial, planner.Config.Root, nil), commandengine.AsWritten)
		rounds, planning = append(rounds, match.Round{Trial: trial, Plan: planned}), planning+time.Since(start)
		return rounds[len(rounds)-1], err
	}
	if result := must(match.Run(must(try(match.Trial{})).Plan, nil, try)); len(result.Pairs) != instances {
		check(fmt.Errorf("%d of %d instances were kept", len(result.Pairs), instances))
	}
	return rounds, planning
}

// stateByCount spells the state that an apply would leave. An apply saves it after each instance, and takes minutes.
func stateByCount(zones int) []byte {
	object := func(texts map[string]string) string {
		types := map[string]string{}
		for name := range texts {
			types[name] = "string"
		}
		return fmt.Sprintf(`{"value":%s,"type":["object",%s]}`, must(json.Marshal(texts)), must(json.Marshal(types)))
	}
	var resources []string
	for _, name := range []string{"subnet", "table", "link", "gateway"} {
		var instances []string
		for i := range zones {
			id := func(resource string) string { return fmt.Sprintf("%s-%08x", resource, i) }
			input, triggers := "null", "null"
			switch name {
			case "subnet":
				input, triggers = object(map[string]string{"stage": "old"}), object(map[string]string{"block": fmt.Sprintf("10.%d.%d.0/24", i/250, i%250)})
			case "link":
				triggers = object(map[string]string{"subnet": id("subnet"), "table": id("table")})
			case "gateway":
				triggers = object(map[string]string{"link": id("link")})
			}
			instances = append(instances, fmt.Sprintf(`{"index_key":%d,"attributes":{"id":%q,"input":%[3]s,"output":%[3]s,"triggers_replace":%s}}`, i, id(name), input, triggers))
		}
		resources = append(resources, fmt.Sprintf(`{"mode":"managed","type":"terraform_data","name":%q,"provider":"provider[\"terraform.io/builtin/terraform\"]","instances":[%s]}`, name, strings.Join(instances, ",")))
	}
	return fmt.Appendf(nil, `{"version":4,"terraform_version":"1.5.0","serial":1,"lineage":"bench","resources":[%s]}`, strings.Join(resources, ","))
}

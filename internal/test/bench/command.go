package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	commandengine "github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

// The instances are spread over networks of a hundred. The engine's cost is quadratic in the instances of two
// resources that refer to each other, which would flatter the matching.
const zones, perNetwork = 25, 4 * 25

// network has four resources that were made by count. Only the subnets have a value of their own, and a tag of
// theirs changes. The tables are known only by what refers to them.
const network = `
	locals { zones%[1]d = { for i in range(%[2]d) : md5(i) => "10.%[1]d.${i}.0/24" } }
	resource "terraform_data" "subnet%[1]d" {
	  for_each         = local.zones%[1]d
	  triggers_replace = { block = each.value }
	  input            = { stage = "new" }
	}
	resource "terraform_data" "table%[1]d" { for_each = local.zones%[1]d }
	resource "terraform_data" "link%[1]d" {
	  for_each         = local.zones%[1]d
	  triggers_replace = { subnet = terraform_data.subnet%[1]d[each.key].id, table = terraform_data.table%[1]d[each.key].id }
	}
	resource "terraform_data" "gateway%[1]d" {
	  for_each         = local.zones%[1]d
	  triggers_replace = { link = terraform_data.link%[1]d[each.key].id }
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
	var config []byte
	for n := range instances / perNetwork {
		config = fmt.Appendf(config, network, n, zones)
	}
	check(os.WriteFile(filepath.Join(dir, "main.tf"), config, 0o600))
	check(os.WriteFile(filepath.Join(dir, "terraform.tfstate"), stateByCount(instances/perNetwork), 0o600))
	program := must(commandengine.Find(must(engine.Find()), dir))
	check(os.Chdir(dir))
	planner := must(program.Open(b.ctx, nil))
	defer func() { check(errors.Join(planner.Close(), os.Chdir(home))) }()

	try := func(trial match.Trial) (match.Round, error) {
		var files map[string]string
		if len(rounds) > 0 {
			files = must(write.New(planner.Config, rounds[0].Plan, write.Options{}).Trial(trial.Set))
		}
		start := time.Now()
		planned, err := planner.Plan(b.ctx, files, commandengine.AsWritten)
		rounds, planning = append(rounds, match.Round{Trial: trial, Plan: planned}), planning+time.Since(start)
		return rounds[len(rounds)-1], err
	}
	if result := must(match.Run(must(try(match.Trial{})).Plan, nil, try)); len(result.Moves) != instances {
		check(fmt.Errorf("%d of %d instances were kept", len(result.Moves), instances))
	}
	return rounds, planning
}

// stateByCount spells the state that an apply would leave. An apply saves it after each instance, and takes minutes.
func stateByCount(networks int) []byte {
	const resource = `{"mode": "managed", "type": "terraform_data", "name": "%s%d",
		"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [%s]}`
	var resources []string
	for n := range networks {
		for _, name := range []string{"subnet", "table", "link", "gateway"} {
			instances := make([]string, zones)
			for i := range instances {
				instances[i] = instanceByCount(name, n, i)
			}
			resources = append(resources, fmt.Sprintf(resource, name, n, strings.Join(instances, ",")))
		}
	}
	return fmt.Appendf(nil, `{"version": 4, "serial": 1, "lineage": "bench", "resources": [%s]}`, strings.Join(resources, ","))
}

func instanceByCount(name string, network, index int) string {
	object := func(texts map[string]string) string {
		types := map[string]string{}
		for name := range texts {
			types[name] = "string"
		}
		return fmt.Sprintf(`{"value": %s, "type": ["object", %s]}`, must(json.Marshal(texts)), must(json.Marshal(types)))
	}
	id := func(resource string) string { return fmt.Sprintf("%s-%04x%04x", resource, network, index) }
	input, triggers := "null", "null"
	switch name {
	case "subnet":
		input = object(map[string]string{"stage": "old"})
		triggers = object(map[string]string{"block": fmt.Sprintf("10.%d.%d.0/24", network, index)})
	case "link":
		triggers = object(map[string]string{"subnet": id("subnet"), "table": id("table")})
	case "gateway":
		triggers = object(map[string]string{"link": id("link")})
	}
	const instance = `{"index_key": %d, "attributes": {"id": %q, "input": %[3]s, "output": %[3]s, "triggers_replace": %s}}`
	return fmt.Sprintf(instance, index, id(name), input, triggers)
}

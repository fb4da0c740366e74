package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	commandengine "github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/estate"
)

// The instances are spread over networks of a hundred. The engine's cost is quadratic in the instances of two
// resources that refer to each other, and in those that come and go in one, which would flatter the matching.
const zones, perNetwork = 25, 4 * 25

// command measures the loop of stablekeys moves: as it takes instances from count to for_each, and as it asks about
// twins that nothing tells apart.
func (b *bench) command() {
	b.loop("instances that move", func(n int) (string, []byte, int) {
		return estate.Networks(n/perNetwork, zones).After["."], stateByCount(n / perNetwork), n
	})
	b.loop("twins that leave as others come", func(n int) (string, []byte, int) {
		return estate.Twins(n/perNetwork, perNetwork).After["."], stateOfTwins(n), 0
	})
}

// A refactoring gives the configuration and the state for some instances, and how many of them should move.
type refactoring func(instances int) (config string, state []byte, moves int)

func (b *bench) loop(name string, change refactoring) {
	few, many := b.record(change, 500), b.record(change, 5000)
	plans, fewPlans := len(many.plans), len(few.plans)
	row("Plans for 5,000 "+name, "500", fmt.Sprintf("%d (%d)", plans, fewPlans), "no more, and at most 7", plans <= min(fewPlans, 7))

	start := time.Now()
	many.replay()
	took := time.Since(start)
	share := took.Seconds() / many.planning.Seconds()
	measured := fmt.Sprintf("%.3f× (%d ms, %.0f s)", share, took.Milliseconds(), many.planning.Seconds())
	row("Matching and judging them", "their plans", measured, "0.1×", share < 0.1)
	compare("The same", "500", 11, 15, many.replay, few.replay)
}

// A recording is a planner that remembers its plans, so that the loop can run again without the engine.
type recording struct {
	plan     func(blocks.Set) *plan.Plan
	plans    []*plan.Plan
	planning time.Duration
	next     int
}

func (r *recording) Writable(set blocks.Set) blocks.Set { return set }

func (r *recording) Plan(set blocks.Set, _ bool) (*plan.Plan, error) {
	if r.next == len(r.plans) {
		start := time.Now()
		r.plans = append(r.plans, r.plan(set))
		r.planning += time.Since(start)
	}
	r.next++
	return r.plans[r.next-1], nil
}

func (r *recording) run() *migrate.Result {
	r.next = 0
	return must(migrate.Run(must(r.Plan(blocks.Set{}, false)), migrate.Answers{}, r))
}

func (r *recording) replay() { r.run() }

// record runs the loop with a real engine.
func (b *bench) record(change refactoring, instances int) *recording {
	dir, home := must(os.MkdirTemp(b.dir, "command")), must(os.Getwd())
	for name, value := range must(engine.Mirror(dir)) {
		check(os.Setenv(name, value))
	}
	config, state, moves := change(instances)
	check(os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600))
	check(os.WriteFile(filepath.Join(dir, "terraform.tfstate"), state, 0o600))
	program := must(commandengine.Find(must(engine.Find()), dir))
	check(os.Chdir(dir))
	planner := must(program.Open(b.ctx, nil))
	defer func() { check(errors.Join(planner.Close(), os.Chdir(home))) }()

	r := &recording{}
	r.plan = func(set blocks.Set) *plan.Plan {
		var files map[string]string
		if len(r.plans) > 0 {
			files = must(write.New(planner.Config, r.plans[0], write.Options{}).Trial(set))
		}
		return must(planner.Plan(b.ctx, files, commandengine.AsWritten))
	}
	if result := r.run(); len(result.Moves) != moves || len(result.Doubts) != instances-moves {
		check(fmt.Errorf("of %d instances, %d were moved and %d asked about", instances, len(result.Moves), len(result.Doubts)))
	}
	return r
}

const (
	stateText    = `{"version": 4, "serial": 1, "lineage": "bench", "resources": [%s]}`
	resourceText = `{"mode": "managed", "type": "terraform_data", "name": %q,
		"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [%s]}`
)

// stateOfTwins spells the state of estate.Twins.
func stateOfTwins(n int) []byte {
	const instance = `{"index_key": %q, "attributes": {"id": "disk-%06d", "input": null, "output": null, "triggers_replace":
		{"value": {"size": 100, "type": "ssd"}, "type": ["object", {"size": "number", "type": "string"}]}}}`
	instances := make([]string, n)
	for i := range instances {
		instances[i] = fmt.Sprintf(instance, estate.TwinKey("old", i), i)
	}
	var resources []string
	for block := range slices.Chunk(instances, perNetwork) {
		resources = append(resources, fmt.Sprintf(resourceText, fmt.Sprint("disk", len(resources)), strings.Join(block, ",")))
	}
	return fmt.Appendf(nil, stateText, strings.Join(resources, ","))
}

// stateByCount spells the state that an apply would leave. An apply saves it after each instance, and takes minutes.
func stateByCount(networks int) []byte {
	var resources []string
	for n := range networks {
		for _, name := range []string{"subnet", "table", "link", "gateway"} {
			instances := make([]string, zones)
			for i := range instances {
				instances[i] = instanceByCount(name, n, i)
			}
			resources = append(resources, fmt.Sprintf(resourceText, fmt.Sprint(name, n), strings.Join(instances, ",")))
		}
	}
	return fmt.Appendf(nil, stateText, strings.Join(resources, ","))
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

//go:build real

package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A plan is what the tests read of a saved plan's JSON.
type plan struct {
	Instances []instance `json:"resource_changes"`
}

type instance struct {
	Address         string
	PreviousAddress string `json:"previous_address"`
	Change          struct {
		Actions []string
		// After lacks the attributes that are unknown until apply.
		After map[string]json.RawMessage
	}
}

// plan saves a plan, and reads it.
func (w workspace) plan(flags ...string) plan {
	w.t.Helper()
	w.run(append([]string{"plan", "-out=plan"}, flags...)...)
	var p plan
	ok(w.t, json.Unmarshal([]byte(w.run("show", "-json", "plan")), &p))
	return p
}

// change requires that the next plan does exactly this, applies it, and requires that nothing is then left to do.
func (w workspace) change(want ...[]string) plan {
	w.t.Helper()
	p := w.plan()
	w.does(p, want...)
	w.run("apply", "plan")
	w.run("plan", "-detailed-exitcode")
	return p
}

// does requires that a plan changes exactly these instances.
func (w workspace) does(p plan, want ...[]string) {
	w.t.Helper()
	var got []string
	for _, instance := range p.Instances {
		switch actions := instance.Change.Actions; {
		case len(actions) == 2:
			got = append(got, "replace "+instance.Address)
		case actions[0] != "no-op":
			got = append(got, actions[0]+" "+instance.Address)
		}
	}
	wanted := slices.Concat(want...)
	if extra, missing := without(got, wanted), without(wanted, got); extra+missing != "" {
		w.t.Fatalf("the plan should not:\n%s\nand it should:\n%s", extra, missing)
	}
}

func without(all, some []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(some, line) }), "\n")
}

// shows requires that a plan knows an attribute of an instance, and gives it this value, written in JSON.
func (w workspace) shows(p plan, address, attribute, want string) {
	w.t.Helper()
	if got := p.value(address, attribute); got != want {
		w.t.Errorf("the plan has %s.%s = %s, want %s", address, attribute, got, want)
	}
}

// text requires that a plan knows an attribute of an instance to be a string, and gives it.
func (w workspace) text(p plan, address, attribute string) string {
	w.t.Helper()
	var text string
	if err := json.Unmarshal([]byte(p.value(address, attribute)), &text); err != nil || text == "" {
		w.t.Fatalf("the plan has no text for %s.%s", address, attribute)
	}
	return text
}

// value gives the JSON of an attribute of an instance, or nothing if the plan does not know it.
func (p plan) value(address, attribute string) string {
	for _, instance := range p.Instances {
		if instance.Address == address {
			return string(instance.Change.After[attribute])
		}
	}
	return ""
}

// An action is something that a plan does to an instance.
type action string

const (
	create  action = "create"
	update  action = "update"
	replace action = "replace"
	destroy action = "delete"
)

// each lists this action on each key of each resource. Spaces separate the resources. With no key, each
// resource has one instance.
func (a action) each(resources string, keys ...string) []string {
	var lines []string
	for resource := range strings.FieldsSeq(resources) {
		if len(keys) == 0 {
			lines = append(lines, fmt.Sprintf("%s %s", a, resource))
		}
		for _, key := range keys {
			lines = append(lines, fmt.Sprintf("%s %s[%q]", a, resource, key))
		}
	}
	return lines
}

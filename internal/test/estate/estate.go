// Package estate generates live resources and a change to them, and knows which object is truly which. It gives each
// change as two configurations, for the simulator or a real engine.
package estate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/simulator"
)

// A Change takes an estate from one configuration to another.
type Change struct {
	Before, After simulator.Config
	// Truth has the new address of each object that should be kept, by its old one, where the two differ.
	Truth map[string]string
}

// Engine gives the simulator, with the first configuration applied.
func (c Change) Engine() (*simulator.Engine, error) { return simulator.New(c.Before, c.After) }

// GoString is what a property prints of a change on which it fails.
func (c Change) GoString() string { return fmt.Sprintf("\nbefore: %v\nafter: %v", c.Before, c.After) }

// An owner is someone or something for which each resource has an instance.
type owner struct {
	name string
	// A serial is never given twice, while a role passes from a leaver to a joiner.
	serial, role string
}

// A keying gives the key of an owner at a place in a list. That of count gives none.
type keying func(index int, o owner) string

// A listing is some owners in the order of a list, and how their instances are keyed.
type listing struct {
	owners []owner
	key    keying
}

// keyOf spells an owner's key as an address has it.
func (l listing) keyOf(o owner) string {
	index := slices.Index(l.owners, o)
	if l.key == nil {
		return strconv.Itoa(index)
	}
	return strconv.Quote(l.key(index, o))
}

// hcl gives the argument that makes the instances, and the expression for the owner of each.
func (l listing) hcl() (repeat, each string) {
	var entries []string
	for _, o := range l.owners {
		entry := fmt.Sprintf("{ name = %q, serial = %q, role = %q }", o.name, o.serial, o.role)
		if l.key != nil {
			entry = l.keyOf(o) + " = " + entry
		}
		entries = append(entries, entry)
	}
	if l.key == nil {
		return fmt.Sprint("count = ", len(entries)), "[" + strings.Join(entries, ", ") + "][count.index]"
	}
	return "for_each = { " + strings.Join(entries, ", ") + " }", "each.value"
}

// keys gives a map from each owner's name to its key.
func (l listing) keys() string {
	var entries []string
	for _, o := range l.owners {
		entries = append(entries, fmt.Sprintf("%q = %s", o.name, l.keyOf(o)))
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

// A side says where a value goes, if anywhere.
type side int

const (
	nowhere side = iota
	forcing
	updatable
)

// A resource is one block in one configuration.
type resource struct {
	listing
	resourceType, label string
	name, serial, role  side
	size                bool
	// stage is a tag that is the same for all, if there is one.
	stage string
	// reads says where the id of the owner's instance of each earlier resource goes.
	reads []side
}

func (r resource) block() string { return r.resourceType + "." + r.label }

// A layout is one configuration.
type layout struct {
	resources []resource
	// modules is set where each owner has a module, in which each resource has one instance.
	modules *listing
	// wrapped says that all of it is in a module.
	wrapped bool
	// extra is further text for the root.
	extra string
}

func (l layout) address(r resource, o owner) string {
	address := r.block() + "[" + r.keyOf(o) + "]"
	if l.modules != nil {
		address = "module.owner[" + l.modules.keyOf(o) + "]." + r.block()
	}
	if l.wrapped {
		return "module.site." + address
	}
	return address
}

func (l layout) config() simulator.Config {
	var text strings.Builder
	for _, r := range l.resources {
		text.WriteString(l.resourceText(r))
	}
	config := simulator.Config{".": text.String()}
	if l.modules != nil {
		source := "./owner"
		if l.wrapped {
			source = "../owner"
		}
		repeat, each := l.modules.hcl()
		config[source] = "variable \"owner\" {}\n" + config["."]
		config["."] = fmt.Sprintf("module \"owner\" {\n  source = %q\n  %s\n  owner = %s\n}\n", source, repeat, each)
	}
	if l.wrapped {
		config["./site"], config["."] = config["."], "module \"site\" { source = \"./site\" }\n"
	}
	config["."] += l.extra
	return config
}

func (l layout) resourceText(r resource) string {
	repeat, each := "", "var.owner"
	if l.modules == nil {
		repeat, each = r.hcl()
	}
	values := map[side][]string{}
	put := func(where side, name, expression string) {
		values[where] = append(values[where], name+" = "+expression)
	}
	put(r.name, "name", `"${`+each+`.name}@example.com"`)
	put(r.serial, "serial", each+".serial")
	put(r.role, "role", each+".role")
	if r.size {
		put(forcing, "size", "100")
	}
	if r.stage != "" {
		put(updatable, "stage", strconv.Quote(r.stage))
	}
	for i, where := range r.reads {
		other := l.resources[i]
		instance, attribute := other.block(), ".id"
		if l.modules == nil {
			instance += "[" + other.keys() + "[" + each + ".name]]"
		}
		if other.resourceType == password {
			attribute = ".result"
		}
		put(where, fmt.Sprint("reads", i), instance+attribute)
	}

	lines := []string{repeat}
	argument := func(name string, where side) {
		if len(values[where]) > 0 {
			lines = append(lines, name+" = { "+strings.Join(values[where], ", ")+" }")
		}
	}
	switch r.resourceType {
	case password:
		lines = append(lines, "length = 16")
	case data:
		argument("triggers_replace", forcing)
		argument("input", updatable)
	default:
		argument("triggers", forcing)
		argument("description", updatable)
	}
	return fmt.Sprintf("resource %q %q {\n  %s\n}\n", r.resourceType, r.label, strings.Join(lines, "\n  "))
}

// The types. Only the first is built into the engines.
const (
	data     = "terraform_data"
	password = "random_password"
	other    = "example_thing"
)

func changeOf(before, after layout) Change {
	c := Change{Before: before.config(), After: after.config(), Truth: map[string]string{}}
	for i, was := range before.resources {
		is := after.resources[i]
		for _, o := range was.owners {
			if !slices.Contains(is.owners, o) {
				continue
			}
			if from, to := before.address(was, o), after.address(is, o); from != to {
				c.Truth[from] = to
			}
		}
	}
	return c
}

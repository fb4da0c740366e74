package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// args are the arguments of an allocation in HCL.
type args map[string]string

func (a args) with(changes ...args) args {
	changed := maps.Clone(a)
	for _, change := range changes {
		maps.Copy(changed, change)
	}
	return changed
}

// A kind is one of the allocation resources.
type kind struct {
	resource, result string
	// keys gives the expression for the listed keys.
	keys  func(args) string
	start args
	// more gives a value to each argument that start leaves out. With them, every edit still does what it says.
	more  args
	edits map[string]edit
}

// An edit changes the arguments that a kind starts with, and so the instances of some keys.
type edit struct {
	args
	does actions
	// moves: it changes an existing assignment.
	moves bool
}

var subnets = kind{
	resource: "stablekeys_subnet_allocation", result: "cidr_blocks",
	keys: func(a args) string { return "keys(" + a["prefix_lengths"] + ")" },
	start: args{
		"base_cidr_block": `"10.0.0.0/20"`, "prefix_lengths": "{ b = 24, c = 24, p = 24 }", "pinned": `{ p = "10.0.15.0/24" }`, "reserved": `["10.0.0.0/24"]`,
	},
	more: args{"secondary_cidr_blocks": `["10.8.0.0/24"]`, "headroom_bits": "1", "allow_move": "true", "allow_readdress": "false", "renamed": `{ old = "c" }`},
	edits: map[string]edit{
		"nothing":  {},
		"add":      {args: args{"prefix_lengths": "{ a = 23, b = 24, c = 24, p = 24 }"}, does: actions{"a": "create"}},
		"remove":   {args: args{"prefix_lengths": "{ c = 24, p = 24 }"}, does: actions{"b": "delete"}},
		"grow":     {args: args{"prefix_lengths": "{ b = 22, c = 24, p = 24 }", "allow_move": "true"}, does: actions{"b": "replace"}, moves: true},
		"shrink":   {args: args{"prefix_lengths": "{ b = 25, c = 24, p = 24 }"}, does: actions{"b": "replace"}, moves: true},
		"pin":      {args: args{"pinned": `{ b = "10.0.8.0/24", p = "10.0.15.0/24" }`}, does: actions{"b": "replace"}, moves: true},
		"unpin":    {args: args{"pinned": "{ p = null }"}},
		"reserve":  {args: args{"reserved": `["10.0.8.0/22", ""]`}},
		"widen":    {args: args{"base_cidr_block": `"10.0.0.0/16"`}},
		"extend":   {args: args{"secondary_cidr_blocks": `["100.64.0.0/16", null]`, "prefix_lengths": "{ a = 18, b = 24, c = 24, p = 24 }"}, does: actions{"a": "create"}},
		"headroom": {args: args{"headroom_bits": "2"}},
	},
}

var numbers = kind{
	resource: "stablekeys_number_allocation", result: "numbers",
	keys:  listedKeys,
	start: args{"keys": `["b", "c", "d", "p"]`, "min": "100", "max": "999", "step": "10", "ordered": "true", "pinned": "{ p = 900 }"},
	more:  args{"renamed": `{ old = "c" }`},
	edits: map[string]edit{
		"nothing": {},
		"add":     {args: args{"keys": `["b", "a", "c", "d", "p"]`}, does: actions{"a": "create"}},
		"remove":  {args: args{"keys": `["c", "d", "p"]`}, does: actions{"b": "delete"}},
		"reorder": {args: args{"keys": `["d", "b", "c", "p"]`}, does: actions{"d": "replace"}, moves: true},
		"pin":     {args: args{"pinned": "{ b = 105, p = 900 }"}, does: actions{"b": "replace"}, moves: true},
		"unpin":   {args: args{"pinned": `{ b = null, c = " ", p = "" }`}},
		"widen":   {args: args{"min": "1", "step": `"7"`}},
	},
}

var hosts = kind{
	resource: "stablekeys_host_allocation", result: "addresses",
	keys:  listedKeys,
	start: args{"cidr_block": `"10.0.0.0/28"`, "keys": `["b", "c", "p"]`, "pinned": `{ p = "10.0.0.12" }`, "reserved": `["10.0.0.4"]`},
	more:  args{"skip_first": "3", "skip_last": "1", "allow_readdress": "false", "renamed": `{ old = "c" }`},
	edits: map[string]edit{
		"nothing": {},
		"add":     {args: args{"keys": `["a", "b", "c", "p"]`}, does: actions{"a": "create"}},
		"remove":  {args: args{"keys": `["c", "p"]`}, does: actions{"b": "delete"}},
		"pin":     {args: args{"pinned": `{ b = "10.0.0.1", p = "10.0.0.12" }`}, does: actions{"b": "replace"}, moves: true},
		"unpin":   {args: args{"pinned": `{ p = "" }`}},
		"reserve": {args: args{"reserved": `["10.0.0.8/30", null]`}},
		"widen":   {args: args{"cidr_block": `"10.0.0.0/16"`, "skip_first": "0"}},
	},
}

var zones = kind{
	resource: "stablekeys_zone_allocation", result: "placements",
	keys:  listedKeys,
	start: args{"keys": `["b", "c", "d", "p"]`, "zones": `["x", "y", "z"]`, "pinned": `{ p = "z" }`},
	more:  args{"retired": `["w"]`, "renamed": `{ old = "c" }`},
	edits: map[string]edit{
		"nothing": {},
		"add":     {args: args{"keys": `["a", "b", "c", "d", "p"]`}, does: actions{"a": "create"}},
		"remove":  {args: args{"keys": `["c", "d", "p"]`}, does: actions{"b": "delete"}},
		"pin":     {args: args{"pinned": `{ b = "y", p = "z" }`}, does: actions{"b": "replace"}, moves: true},
		"unpin":   {args: args{"pinned": "{ p = null }"}},
		"widen":   {args: args{"zones": `["v", "z", "y", "x"]`}},
		"retire":  {args: args{"zones": `["x", "z"]`, "retired": `["y", ""]`}, does: actions{"c": "replace"}, moves: true},
	},
}

func listedKeys(a args) string { return a["keys"] }

var kinds = map[string]kind{"subnets": subnets, "hosts": hosts, "numbers": numbers, "zones": zones}

// withKey gives the arguments with another name in place of the key b.
func (a args) withKey(name string) args {
	renamed := args{}
	for argument, value := range a {
		renamed[argument] = strings.NewReplacer("b = ", name+" = ", `"b"`, `"`+name+`"`).Replace(value)
	}
	return renamed
}

// allocation writes the resource alone.
func (k kind) allocation(name string, a args) string {
	var body strings.Builder
	for _, argument := range slices.Sorted(maps.Keys(a)) {
		fmt.Fprintf(&body, "  %s = %s\n", argument, a[argument])
	}
	return fmt.Sprintf("resource %q %q {\n%s}\n", k.resource, name, &body)
}

// instances writes one instance for each listed key, which is replaced if its assignment changes.
func (k kind) instances(name string, a args, more string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n  for_each = toset(%s)\n  triggers_replace = %s.%[1]s.%[4]s[each.key]\n%s\n}\n",
		name, k.keys(a), k.resource, k.result, more)
}

// output writes an output of the same name that has the allocation's result.
func (k kind) output(name string) string {
	return fmt.Sprintf("output %q { value = %s.%[1]s.%[3]s }\n", name, k.resource, k.result)
}

func (k kind) config(name string, a args) string {
	return k.allocation(name, a) + k.instances(name, a, "")
}

// expect adds what an edit does to the instances of one allocation.
func (e edit) expect(all actions, name string) {
	for key, does := range e.does {
		all[fmt.Sprintf("%s[%q]", name, key)] = does
	}
}

func forEachKind(t *testing.T, test func(*testing.T, kind)) {
	t.Parallel()
	for name, k := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, k)
		})
	}
}

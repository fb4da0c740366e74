package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// A call is an operation and its arguments in HCL, which can be written as a function or as a data source.
type call struct {
	op string
	// params are in the function's order, as "name = value".
	params  []string
	options []string
}

func flatten(input, path string, options ...string) call {
	return call{"flatten_map", []string{"input = " + input, `path = "` + path + `"`}, options}
}

func pairs(networks string) call {
	return call{"subnet_pairs", []string{"networks = " + networks}, []string{`value = "cidr_block"`}}
}

func (c call) asFunction(name string) string {
	var args []string
	for _, param := range c.params {
		_, value, _ := strings.Cut(param, " = ")
		args = append(args, value)
	}
	if len(c.options) > 0 {
		args = append(args, "{"+strings.Join(c.options, ", ")+"}")
	}
	return fmt.Sprintf("output %q { value = provider::stablekeys::%s(%s) }\n", name, c.op, strings.Join(args, ", "))
}

func (c call) asDataSource(name string) string {
	return fmt.Sprintf("data \"stablekeys_%s\" %q {\n%s\n%s\nsensitive = false\n}\noutput %[2]q { value = data.stablekeys_%[1]s.%[2]s.result }\n",
		c.op, name, strings.Join(c.params, "\n"), strings.Join(c.options, "\n"))
}

func yaml(text string) string { return fmt.Sprintf("yamldecode(%q)", text) }

func csv(text string) string { return fmt.Sprintf("csvdecode(%q)", text) }

const typedVariables = `
variable "vpcs" {
  type = map(object({
    base_cidr_block = optional(string)
    subnets = optional(set(object({
      name = string, cidr_block = optional(string), netnum = optional(number), new_bits = optional(number), prefix_length = optional(number), public = optional(bool)
    })))
  }))
  default = {
    bare = {}
    none = null
    hub  = { base_cidr_block = "10.0.0.0/16", subnets = [{ name = "web", cidr_block = "10.0.0.0/24", public = true }, { name = "db", netnum = 1, new_bits = 8 }] }
  }
}
`

var writtenInputs = map[string]struct {
	call
	want string
}{
	"yaml_blanks": {
		flatten(yaml("a:\nb:\n  subnets:\nc:\n  region: x\nd:\n  subnets:\n  - web\n  -\n  - web\n"), "{vpc}.subnets?.{subnet}", `value = "subnet"`),
		`{ "d/web" = "web" }`,
	},
	"yaml_one_or_many": {
		flatten(yaml("a: web\nb: [web, db]\nc: {}\n"), "{vpc}.{subnet}", `value = "subnet_key"`),
		`{ "a/web" = "web", "b/db" = "db", "b/web" = "web" }`,
	},
	"yaml_numbers_and_bools": {
		flatten(yaml("[80, '80', 1.50, true, 12345678901234567890]"), "{x}", `value = "x_key"`),
		`{ 80 = "80", "1.5" = "1.5", true = "true", "12345678901234567890" = "12345678901234567890" }`,
	},
	"yaml_tree": {
		call{"flatten_tree", []string{"input = " + yaml("a:\n")}, nil},
		`{ a = { name = "a", path = ["a"], depth = 1, parent_key = null, node = null } }`,
	},
	"yaml_optional_reference": {
		call{"role_lookup", []string{"requests = " + yaml("a:\nb:\n  vm: 1\n"), `roles = { 1 = "one" }`, `references = { x = "{vm?}" }`}, nil},
		`{ a = { request = null, x = null }, b = { request = { vm = 1 }, x = "one" } }`,
	},
	"csv_headers_with_spaces": {
		flatten(csv("Rule Name,Source Range\r\nssh,10.0.0.0/8\r\n"), "{row:'Rule Name'}", `key = "{row}|{row.'Source Range'}"`, `value = "row_key"`),
		`{ "ssh|10.0.0.0/8" = "ssh" }`,
	},
	// The cures that the errors give.
	"csv_without_its_mark": {flatten(`csvdecode(trimprefix("\ufeffname\na\n", "\ufeff"))`, "{x:name}", `value = "x#"`), `{ a = 0 }`},
	"csv_with_commas":      {flatten(`csvdecode(replace("name;zone\na;b\n", ";", ","))`, "{x:name}", `value = "x.zone"`), `{ a = "b" }`},
	"csv_trimmed": {
		flatten(`[for row in `+csv("id, name\n1,a\n")+` : { for name, cell in row : trimspace(name) => cell }]`, "{x:name}", `value = "x.id"`), `{ a = "1" }`,
	},
	"csv_yes_and_no": {
		flatten(csv("name,admin\na,Yes\nb,no\nc,1\nd,\n,\n"), "{x:name}", `where = { "x.admin" = true }`, `value = "x#"`), `{ a = 0, c = 2 }`,
	},
	"csv_tree": {
		call{"flatten_tree", []string{"input = " + csv("Team,Parent\r\nWeb,eng\r\nEng,\r\n")}, []string{`name = "Team"`, `parent = "Parent"`, `ignore_case = true`, `value = "name"`}},
		`{ eng = "Eng", "eng/web" = "Web" }`,
	},
	"yaml_groups_in_groups": {
		call{"reachable", []string{"nodes = " + yaml("a:\n  in: b\nb:\n  in:\n  - c\n  -\nc:\n"), `via = "in"`}, []string{`value = "distance"`}},
		`{ "a/b" = 1, "a/c" = 2, "b/c" = 1 }`,
	},
	"csv_flags": {
		flatten(csv("Host Name,In Use\r\na,TRUE\r\nb,FALSE\r\nc,\r\n"), "{x:'Host Name'}", `where = { "x.'In Use'" = true }`, `attributes = { x = ["Host Name", "In Use"] }`, `value = "x_key"`),
		`{ a = "a" }`,
	},
	"typed_defaults": {
		flatten("var.vpcs", "{vpc}.subnets.{subnet:name}", `defaults = { subnet = { public = false } }`, `unless = "subnet.public"`, `value = "subnet.public"`), `{ "hub/db" = false }`,
	},
	"yaml_layers": {call{"deep_merge", []string{"maps = " + yaml("- a: {b: 1}\n-\n- a:\n")}, nil}, `{ a = { b = 1 } }`},
	"csv_numbers_as_text": {
		pairs(`{ hub = { base_cidr_block = " 10.0.0.0/16", subnets = ` + csv("name,cidr_block,netnum,prefix_length\nweb, 10.0.0.0/24 ,,\n,,,\ndb,,1, 24\n") + ` } }`),
		`{ "hub/web" = "10.0.0.0/24", "hub/db" = "10.0.1.0/24" }`,
	},
	"typed_nulls":  {pairs("var.vpcs"), `{ "hub/web" = "10.0.0.0/24", "hub/db" = "10.0.1.0/24" }`},
	"typed_filter": {flatten("var.vpcs", "{vpc}.subnets.{subnet:name}", `where = "subnet.public"`, `value = "subnet.netnum"`), `{ "hub/web" = null }`},
	"empty_at_every_level": {
		flatten(`{ a = {}, b = [], c = toset([]), d = tomap({}), e = { f = [] } }`, "{x}.{y}.{z}"), `{}`,
	},
	"empty_input": {call{"mesh", []string{"nodes = []"}, nil}, `{}`},
	"sets":        {call{"product", []string{`dimensions = { a = toset([2, 10]), b = toset(["x"]) }`, `key = "{a}{b}"`}, []string{`value = "a"`}}, `{ "2x" = 2, "10x" = 10 }`},
	"odd_names": {
		flatten(`{ "a.b" = ["c/d", "é é", "e\u0301", "é"] }`, "{x}.{y}", `value = "x_key"`), `{ "a.b/c/d" = "a.b", "a.b/é é" = "a.b", "a.b/é" = "a.b" }`,
	},
}

var faultyInputs = map[string]struct {
	call
	says string
}{
	"yaml_mixed_list":       {flatten(yaml("[web, {name: db}]"), "{x:name}"), `input[0] is a string, so it has no attribute "name"`},
	"yaml_mixed_list_plain": {flatten(yaml("[web, {name: db}]"), "{x}"), `input[1] is an object in a list, so it has no name`},
	"yaml_absent_attribute": {flatten(yaml("a:\n  region: x\n"), "{vpc}.subnets.{subnet}"), `If it may be missing, write "subnets?"`},
	"yaml_blank_name":       {flatten(yaml("- name:\n"), "{x:name}"), `input[0].name is null`},
	"csv_false":             {flatten(csv("name,on\na,FALSE\n"), "{x:name}", `where = "x.on"`), `input[0].on is text that reads as false`},
	"csv_mac_line_ends":     {flatten(csv("name,zone\rweb,a\r"), "{x:name}"), "old Mac line ends"},
	"csv_byte_order_mark":   {flatten(csv("\ufeffname\na\n"), "{x:name}"), `starts with a byte order mark`},
	"csv_padded_header":     {flatten(csv("id, name\n1,a\n"), "{x:name}"), `The name " name" has spaces around it`},
	"csv_repeated_row":      {flatten(csv("name\na\na\n"), "{x:name}"), `two entries have the key "a": input[0] input[1]`},
	"csv_semicolons":        {flatten(csv("name;zone\na;b\n"), "{x:name}"), `separates its cells with semicolons`},
}

var forms = map[string]func(call, string) string{"function": call.asFunction, "data source": call.asDataSource}

func TestInputAsPeopleWriteIt(t *testing.T) {
	t.Parallel()
	for form, write := range forms {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			config := typedVariables
			for name, c := range writtenInputs {
				config += write(c.call, name)
			}
			w := newWorkspace(t, config)
			plan := w.plan()
			for name, c := range writtenInputs {
				plannedOutput(t, plan, name, hcltest.Value(t, c.want))
			}
			w.apply()

			config = ""
			var texts []string
			for name, c := range faultyInputs {
				config, texts = config+write(c.call, name), append(texts, c.says)
			}
			w.write("main.tf", config)
			w.refuses(texts...)
		})
	}
}

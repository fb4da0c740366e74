package properties

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// A mishap is a slip that needs a certain kind of call, which the general generators seldom make.
type mishap struct {
	op string
	// args are the arguments in HCL, with a hole, "@", for one of the values below.
	args string
	// clean is what was meant, and each of spoilt is a way to get it wrong.
	clean  string
	spoilt []string
	// innocent are values that look like a slip, and are none.
	innocent []string
}

var mishaps = map[string]func(g gen) mishap{
	"a table of flags": func(g gen) mishap {
		return mishap{op: "flatten_map",
			args:     fmt.Sprintf(`["no"], "{u}", { value = "u_key", %s = "admin", join = { admin = { from = @, on = "{u}", optional = true } } }`, g.conditionOption()),
			clean:    g.mapWith(`true`),
			spoilt:   []string{g.mapWith(`true`, `no = false`), g.mapWith(`"yes"`, `no = " Off"`)},
			innocent: []string{`["no", "de"]`, `toset(["no"])`, `{ no = "no" }`, g.mapWith(`false`, `no = true`), `{ no = null }`},
		}
	},
	"a wanted list that has come out empty": func(g gen) mishap {
		return mishap{op: "flatten_map",
			args:     fmt.Sprintf(`%s, "{u}", { %s = { u = @ } }`, g.mapWith(`["ops"]`, `bo = []`), g.conditionOption()),
			clean:    `["nobody"]`,
			spoilt:   []string{`[]`, `empty_like(list(string))`, `empty_like(set(any))`},
			innocent: []string{`{}`, `[null, []]`},
		}
	},
	"a flag that inherit makes a list": func(g gen) mishap {
		return mishap{op: "flatten_tree",
			args: fmt.Sprintf(`{ root = { on = @, sub = %s } }, { children = "sub", inherit = "on", lists = %q, value = "depth", %s = "node.on" }`,
				g.mapWith(`{}`), pick(g, "union", "append"), g.conditionOption()),
			clean:    `null`,
			spoilt:   []string{`false`, `"no"`, `""`, `0`},
			innocent: []string{`["no", "de"]`, `"auditor"`},
		}
	},
	"a stray dash": func(g gen) mishap {
		call := pick(g,
			[2]string{"flatten_map", `"{r}.to?.{p}", { value = "p" }`},
			[2]string{"flatten_map", `"{r}.{k=to?|by?}", { value = "k", if_absent = { k = "any" } }`},
			[2]string{"group_map", `"{r}.to?.{p}", "{p}", { value = "r_key" }`},
			[2]string{"reachable", `"to?", { value = "distance" }`},
			[2]string{"flatten_tree", `{ parent = "to", value = "depth" }`},
			[2]string{"flatten_tree", `{ children = "to", value = "depth" }`})
		return mishap{op: call[0],
			args:     g.mapWith(`{ to = "web" }`, `ssh = @`, `web = { to = null }`) + ", " + call[1],
			clean:    `{ to = "web" }`,
			spoilt:   []string{`[{ to = "web" }]`, `"to:web"`, `["to", "web"]`},
			innocent: []string{`null`, `{}`},
		}
	},
	"a near miss beside a match": func(g gen) mishap {
		return mishap{op: "flatten_map",
			args: fmt.Sprintf(`["north"], "{s}", { key = "{h}", value = "s", join = { h = { from = %s, on = { r = "{s}" }, many = true } } }`,
				g.mapWith(`{ r = "north" }`, `birch = { r = "north" }`, `cedar = { r = @ }`)),
			clean:    `"north"`,
			spoilt:   []string{`"North"`, `"north "`},
			innocent: []string{`"northeast"`, `null`},
		}
	},
	"a near miss between layers": func(g gen) mishap {
		return mishap{op: "deep_merge",
			args:     fmt.Sprintf(`[{ l = [{ name = "app", a = 1 }] }, { l = @ }], { match = "name", lists = %q }`, pick(g, "replace", "append", "union")),
			clean:    `[{ name = "app" }]`,
			spoilt:   []string{`[{ name = "App" }]`, `[{ name = " app" }]`},
			innocent: []string{`[{ name = "app" }, { name = "APP" }]`, `[{ name = "app", mounts = [{ name = "a" }, { name = "a" }] }]`, `[]`},
		}
	},
	"text without quotes in YAML": func(g gen) mishap {
		text := pick(g, [2]string{`"012345678901"`, `12345678901`}, [2]string{`"1.10"`, `1.1`}, [2]string{`"off"`, `false`}, [2]string{`"Y"`, `true`})
		return mishap{op: "product",
			args:     fmt.Sprintf(`{ e = %s }, "{e}", { value = "e_key", %s = { e = %s } }`, g.mapWith(`"other"`, `prod = @`), g.conditionOption(), text[0]),
			clean:    text[0],
			spoilt:   []string{text[1], "[" + text[1] + "]"},
			innocent: []string{`12345678902`, `"1.1"`, `"no"`},
		}
	},
	"a blank cell": func(g gen) mishap {
		filling := pick(g, `inherit = "live"`, `defaults = { node = { live = true } }`)
		return mishap{op: "flatten_tree",
			args: fmt.Sprintf(`%s, { parent = "boss", %s, value = "depth", where = { "node.live" = true } }`,
				g.mapWith(`{ boss = "eng" }`, `eng = { live = "yes" }`, `web = { boss = "eng", live = @ }`), filling),
			clean:    `null`,
			spoilt:   []string{`""`, `" "`},
			innocent: []string{`"no"`},
		}
	},
	"a look-alike deep in a default": func(g gen) mishap {
		depth := g.upTo(3)
		nested := func(inner string) string {
			return strings.Repeat("{ in = ", depth) + inner + strings.Repeat(" }", depth)
		}
		return mishap{op: "flatten_map",
			args:     fmt.Sprintf(`%s, "{db}", { defaults = { db = %s } }`, g.mapWith(`{}`, "db = "+nested("@")), nested(`{ retention = 7 }`)),
			clean:    `{ retention = 35 }`,
			spoilt:   []string{fmt.Sprintf(`{ %s = 35 }`, fault.Literal(pick(g, misspellings("retention")...)))},
			innocent: []string{`{ retention = null, retentions = 1 }`, `{ region = 1 }`},
		}
	},
	"a singular": func(g gen) mishap {
		word := pick(g, [2]string{"policies", "policy"}, [2]string{"addresses", "address"}, [2]string{"children", "child"}, [2]string{"ip_prefixes", "ipPrefix"})
		return mishap{op: "flatten_map",
			args:     fmt.Sprintf(`%s, "{r}.%s?.{p}", { value = "p" }`, g.mapWith(`{}`, `ci = @`), word[0]),
			clean:    `{ ` + word[0] + ` = ["a"] }`,
			spoilt:   []string{`{ ` + word[1] + ` = ["a"] }`},
			innocent: []string{`{ ` + word[1] + `_ids = ["a"] }`},
		}
	},
	"children under another name": func(g gen) mishap {
		return mishap{op: "flatten_tree",
			args:     g.mapWith(`{}`, `eng = @`) + `, { children = "teams", value = "depth" }`,
			clean:    `{ teams = { web = {} } }`,
			spoilt:   []string{`{ groups = { web = {} } }`},
			innocent: []string{`{ teams = null }`},
		}
	},
	"a subnet without its name": func(g gen) mishap {
		place := pick(g, `cidr_block = "10.0.1.0/24"`, `netnum = 1, new_bits = 8`)
		return mishap{op: "subnet_pairs",
			args:     `{ hub = { base_cidr_block = "10.0.0.0/16", subnets = [@] } }, { value = "cidr_block" }`,
			clean:    `{ name = "db", ` + place + ` }`,
			spoilt:   []string{`{ name = "", ` + place + ` }`, `{ name = null, ` + place + ` }`},
			innocent: []string{`{ name = "", cidr_block = "", remark = "spare" }`, `{ name = null, new_bits = 8 }`},
		}
	},
	"a count in place of a list": func(g gen) mishap {
		count := pick(g, 0, 2, 3)
		return mishap{op: "flatten_map",
			args:     g.mapWith(`[7]`, `web = @`) + `, "{p}.{n:#}", { value = "n#" }`,
			clean:    fmt.Sprintf(`[for i in range(%d) : i]`, count),
			spoilt:   []string{fmt.Sprint(count), fmt.Sprintf(`"%d"`, count)},
			innocent: []string{`"arn"`, `null`},
		}
	},
	"a map in place of a list": func(g gen) mishap {
		const deny, allow = `{ name = "deny", rules = ["a"] }`, `{ name = "allow", rules = ["a"] }`
		return mishap{op: "ordered_keys",
			args:     `@, "{l:name}.rules.{r}"` + pick(g, "", `, { key = "{r}-{l}" }`),
			clean:    `[` + deny + `, ` + allow + `]`,
			spoilt:   []string{`{ deny = ` + deny + `, allow = ` + allow + ` }`, `toset([` + deny + `, ` + allow + `])`},
			innocent: []string{`{ deny = ` + deny + ` }`},
		}
	},
}

func (g gen) conditionOption() string { return pick(g, "where", "unless") }

// mapWith writes an object with some attributes, among a few others that sort before and after them and hold filler.
func (g gen) mapWith(filler string, attrs ...string) string {
	for i := range g.upTo(3) {
		attrs = append(attrs, fmt.Sprintf("%s%d = %s", pick(g, "a", "m", "z"), i, filler))
	}
	return "{ " + strings.Join(attrs, ", ") + " }"
}

// A filler makes a mishap's call with a value in its hole.
type filler func(hole string) (cty.Value, *fault.List)

func forEachMishap(t *testing.T, property func(g gen, m mishap, call filler)) {
	for _, name := range slices.Sorted(maps.Keys(mishaps)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(rt *rapid.T) {
				g := gen{T: rt}
				m := mishaps[name](g)
				property(g, m, func(hole string) (cty.Value, *fault.List) {
					args := strings.Replace(m.args, "@", hole, 1)
					rt.Logf("%s(%s)", m.op, args)
					return operation(m.op).Call(hcltest.Value(t, "["+args+"]").AsValueSlice())
				})
			})
		})
	}
}

func TestAMishapGivesTheCleanResultOrAnError(t *testing.T) {
	forEachMishap(t, func(g gen, m mishap, call filler) {
		want, _ := call(m.clean)
		if got, faults := call(pick(g, m.spoilt...)); !faults.Any() && !got.RawEquals(want) {
			g.Fatalf("want %s\n got %s", hcltest.Show(want), hcltest.Show(got))
		}
	})
}

func TestGoodInputIsTakenForNoMishap(t *testing.T) {
	forEachMishap(t, func(g gen, m mishap, call filler) {
		if _, faults := call(pick(g, append(m.innocent, m.clean)...)); faults.Any() {
			g.Fatal(faults)
		}
	})
}

func TestAnUnknownInPlaceOfAMishapIsNoFault(t *testing.T) {
	forEachMishap(t, func(g gen, m mishap, call filler) {
		hole := pick(g, slices.Concat(m.spoilt, m.innocent, []string{m.clean})...)
		early, faults := call(pick(g, "unknown", "unknown_like("+hole+")"))
		if faults.Any() {
			g.Fatal(faults)
		}
		if late, faults := call(hole); !faults.Any() && !agrees(early, late) {
			g.Fatalf("the plan has %s\nthe apply %s", hcltest.Show(early), hcltest.Show(late))
		}
	})
}

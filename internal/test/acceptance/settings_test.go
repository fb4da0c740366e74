package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// Every variable is unknown in validate, and the settings are checked all the same.
func TestValidateFindsFaultySettings(t *testing.T) {
	t.Parallel()
	faulty := map[string]call{
		"is in a circle":           flatten("var.data", "{x}", `join = { a = { from = var.data, on = "{b}" }, b = { from = var.data, on = "{a}" } }`),
		"is not in attributes":     flatten("var.data", "{x}.port?.{port}", `attributes = { x = ["ports"] }`),
		"there are no expressions": flatten("var.data", "{x}", `where = "!x.public"`),
		"needs the option":         {"flatten_tree", []string{"input = var.data"}, []string{`inherit = ["tags"]`}},
		`Did you mean "append"?`:   {"deep_merge", []string{"maps = [var.data]"}, []string{`lists = "apend"`}},
		"must hold 0-9 and a-f":    {"safe_names", []string{"names = [var.data]", "max_length = 8"}, []string{`allowed = "a-z"`}},
	}
	for form, write := range forms {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			config := []string{"variable \"data\" { type = map(any) }\n"}
			for _, c := range faulty {
				config = append(config, write(c, fmt.Sprint("call", len(config))))
			}
			var details []string
			for _, diagnostic := range must(newWorkspace(t, strings.Join(config, "")).Validate(t.Context())).Diagnostics {
				details = append(details, diagnostic.Detail)
			}
			says(t, strings.Join(details, "\n"), slices.Collect(maps.Keys(faulty))...)
		})
	}
}

func TestWhatToWriteForANullArgument(t *testing.T) {
	t.Parallel()
	config := func(input string) string {
		return `
			variable "vpcs" {
			  type    = map(list(string))
			  default = null
			}
			` + flatten(input, "{vpc}.{subnet}").asFunction("subnets")
	}
	w := newWorkspace(t, config("var.vpcs"))
	w.refuses("argument must not be null")
	w.write("main.tf", strings.Replace(config("{ vpcs = var.vpcs }"), `"{vpc}`, `"vpcs.{vpc}`, 1))
	plannedOutput(t, w.plan(), "subnets", hcltest.Value(t, `{}`))
}

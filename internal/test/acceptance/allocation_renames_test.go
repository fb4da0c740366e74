package acceptance

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// One state has an allocation of each kind, and one whose key b holds something that no entry names.
func TestTheProvidersRenamesReachEveryKind(t *testing.T) {
	t.Parallel()
	config := func(key string) string {
		other := numbers.start.with(args{"min": "200"}).withKey(key)
		all := []string{numbers.allocation("other", other), numbers.reader("other", key)}
		for name, k := range kinds {
			all = append(all, k.allocation(name, k.start.withKey(key)), k.reader(name, key))
		}
		return strings.Join(all, "")
	}
	w := newWorkspace(t, config("b"))
	var held []string // what b has in each kind, in HCL
	for _, change := range w.plan().ResourceChanges {
		if k := kinds[change.Name]; change.Type == k.resource {
			result := change.Change.After.(map[string]any)[k.result].(map[string]any)
			held = append(held, string(must(json.Marshal(result["b"]))))
		}
	}
	w.ok(w.tryApply())

	const provider = `provider "stablekeys" {
	  renamed = [for value in [%s] : { from = "b", to = "q", holding = value }]
	}
	`
	w.write("main.tf", config("q")+fmt.Sprintf(provider, "terraform_data.late.id")+`resource "terraform_data" "late" {}`)
	w.refuses(`the provider's renamed setting is not known until apply, so the plan cannot tell what becomes of "b"`)
	w.write("main.tf", config("q")+fmt.Sprintf(provider, strings.Join(held, ", ")))
	w.change(actions{"other": "replace"})
}

// reader writes an instance that keeps its address when its key is renamed, and is replaced if its assignment changes.
func (k kind) reader(name, key string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q { triggers_replace = %s.%[1]s.%[3]s[%[4]q] }\n", name, k.resource, k.result, key)
}

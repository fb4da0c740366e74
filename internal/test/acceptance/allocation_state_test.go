package acceptance

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// stored opens one of the folders of testdata/states, with its state as edit leaves it.
func stored(t *testing.T, name string, edit *strings.Replacer) *workspace {
	w := open(t, t.TempDir())
	w.write("main.tf", read("testdata/states", name, "main.tf"))
	w.write("terraform.tfstate", edit.Replace(read("testdata/states", name, "state.json")))
	w.init()
	return w
}

// Each folder holds a state that a release wrote, and its configuration. They never change.
func TestReleasedStatesOpenWhole(t *testing.T) {
	t.Parallel()
	for _, example := range must(os.ReadDir(filepath.Join(examples, "resources"))) {
		if _, err := os.Stat(filepath.Join("testdata/states", strings.TrimPrefix(example.Name(), "stablekeys_")+"-v1")); err != nil {
			t.Errorf("want a state of each resource: %v", err)
		}
	}
	for _, folder := range must(os.ReadDir("testdata/states")) {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			plan := stored(t, folder.Name(), strings.NewReplacer()).plan()
			if len(plan.ResourceChanges) != 1 || !plan.ResourceChanges[0].Change.Actions.NoOp() {
				t.Fatalf("the plan changes the allocation: %+v", plan.ResourceChanges[0].Change)
			}
			// The output is the whole resource. It gains a null for each argument that is newer than the state.
			output := plan.OutputChanges["all"]
			before, after := output.Before.(map[string]any), output.After.(map[string]any)
			maps.DeleteFunc(after, func(name string, value any) bool {
				_, known := before[name]
				return !known && value == nil
			})
			// Up to 0.2.0, a number allocation's pins were numbers. They read back as text.
			pins, _ := before["pinned"].(map[string]any)
			for key, pin := range pins {
				pins[key] = fmt.Sprint(pin)
			}
			if !reflect.DeepEqual(before, after) {
				t.Errorf("the state had %v, and opens as %v", before, after)
			}
		})
	}
}

// The engine made a number of a pin such as "04000" before it was stored, and now passes the text on.
func TestAReleasedPinInAnotherSpellingIsNoChange(t *testing.T) {
	t.Parallel()
	w := stored(t, "number_allocation-v1-every-argument", strings.NewReplacer())
	config := read(w.WorkingDir(), "main.tf")
	for pin, changes := range map[string]bool{`"04000"`: false, `"4001"`: true} {
		w.write("main.tf", strings.Replace(config, "4000", pin, 1))
		if does := w.plan().ResourceChanges[0].Change.Actions; does.NoOp() == changes {
			t.Errorf("with the pin %s, the plan does %v", pin, does)
		}
	}
}

func TestADamagedStateIsBlamed(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ state, from, to string }{
		`numbers["ssh"] is 120, and so is numbers["https"]`:                    {"number_allocation-v1-every-argument", `"https": 160`, `"https": 120`},
		`numbers["https"] is not a whole number`:                               {"number_allocation-v1-every-argument", `"https": 160`, `"https": 160.5`},
		`released[0].value is 120, and so is numbers["ssh"]`:                   {"number_allocation-v1-every-argument", `"value": 140`, `"value": 120`},
		`cidr_blocks["web"] is "10.0.2.0", which is not a CIDR`:                {"subnet_allocation-v1", `"10.0.2.0/24"`, `"10.0.2.0"`},
		`cidr_blocks["web"] is 10.0.1.0/24, which overlaps cidr_blocks["app"]`: {"subnet_allocation-v1", `"10.0.2.0/24"`, `"10.0.1.0/24"`},
		`addresses["dns"] is not an IP address`:                                {"host_allocation-v1", `"dns": "10.0.1.8"`, `"dns": null`},
		`placements["witness"] is empty`:                                       {"zone_allocation-v1", `"witness": "c"`, `"witness": ""`},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			stored(t, c.state, strings.NewReplacer(c.from, c.to)).refuses("Invalid state", want, "terraform state rm")
		})
	}
}

func TestADamagedStateCanBeImportedAfresh(t *testing.T) {
	t.Parallel()
	const address, id = "stablekeys_number_allocation.this", `{"deny":4000,"https":160,"ssh":120}`
	w := stored(t, "number_allocation-v1-every-argument", strings.NewReplacer(`"https": 160`, `"https": 120`))
	w.write("outputs.tf", numbers.output("this"))
	w.ok(w.StateRm(t.Context(), address))
	w.ok(w.Import(t.Context(), address, id))
	plannedOutput(t, w.plan(), "this", hcltest.Value(t, id))
	w.apply()
}

func TestAMoveFromAnotherProviderAddressKeepsTheState(t *testing.T) {
	const fork = "fork/stablekeys"
	mirror := filepath.Dir(os.Getenv("TF_CLI_CONFIG_FILE"))
	if err := engine.Add(mirror, fork, engine.Program(mirror)); err != nil && !os.IsExist(err) {
		t.Fatal(err)
	}
	forEachKind(t, func(t *testing.T, k kind) {
		w := open(t, t.TempDir())
		w.write("versions.tf", strings.Replace(engine.Versions, "required_providers {", `required_providers {
			fork = { source = "`+fork+`" }`, 1))
		removed := k.start.with(k.edits["remove"].args)
		for _, a := range []args{k.start, removed} {
			w.write("main.tf", k.allocation("old", a.with(args{"provider": "fork"})))
			w.init()
			w.plan()
			w.ok(w.tryApply())
		}

		w.write("main.tf", k.allocation("new", removed)+"moved {\nfrom = "+k.resource+".old\nto = "+k.resource+".new\n}\n")
		changes := w.plan().ResourceChanges
		if len(changes) != 1 || !changes[0].Change.Actions.NoOp() || len(changes[0].Change.After.(map[string]any)["released"].([]any)) != 1 {
			t.Fatalf("the plan is not a bare move:\n%s", &w.printed)
		}
		w.apply()
	})
}

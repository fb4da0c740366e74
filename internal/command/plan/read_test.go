package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func shown(changes string) []byte {
	return []byte(`{"format_version": "1.2", "resource_changes": [` + changes + `]}`)
}

func TestLeavesKeepTheirMasksAndEveryDigit(t *testing.T) {
	p, err := Read(shown(`{"address": "a.b[0]", "mode": "managed", "change": {
		"actions": ["create"],
		"after": {"big": 12345678901234567891, "list": ["", null], "none": null, "secret": {"key": "s"}, "timeouts": {"create": "1m"}},
		"after_unknown": {"id": true, "list": [false, true]},
		"after_sensitive": {"secret": true}}}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []Leaf{
		{Path: "big", Place: "big", Text: "12345678901234567891"},
		{Path: "id", Place: "id", Unknown: true},
		{Path: "list" + indexStep + "0", Place: "list", Blank: true},
		{Path: "list" + indexStep + "1", Place: "list", Unknown: true},
		{Path: "secret" + nameStep + "key", Place: "secret" + nameStep + "key", Text: "s", Secret: true},
	}
	if got := p.Objects[0].After; !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestDeposedObjectsAndDataSourcesAreLeftOut(t *testing.T) {
	p, err := Read(shown(`
		{"address": "a.b", "mode": "managed", "change": {"actions": ["no-op"]}},
		{"address": "a.b", "mode": "managed", "deposed": "00000001", "change": {"actions": ["delete"]}},
		{"address": "data.a.b", "mode": "data", "change": {"actions": ["read"]}}`))
	if err != nil || len(p.Objects) != 1 || p.Objects[0].Action != Keep {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestWhatIsNoWholePlanIsRefusedAndNotQuoted(t *testing.T) {
	for text, want := range map[string]string{
		`{"format_version": "1.2", "resource_changes": [], "errored": true}`: "the plan failed",
		`{"format_version": "1.0", "values": {"hunter2": 1}}`:                "not the JSON of a plan",
		`hunter2`: "not the JSON of a plan",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func read(t *testing.T, text string) *Plan {
	t.Helper()
	p, err := Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestForgettingCountsAsDeleting(t *testing.T) {
	const config = `"configuration": {"root_module": {"resources": [{"address": "a.kept", "mode": "managed"}]}}`
	for name, test := range map[string]struct {
		address, actions, reason string
		want                     Action
		removed                  bool
	}{
		"a key that goes":           {address: "a.kept[0]", actions: `"forget"`, reason: "delete_because_count_index", want: Delete},
		"forget, then create":       {address: "a.kept[0]", actions: `"forget", "create"`, want: Replace},
		"create, then forget":       {address: "a.kept[0]", actions: `"create", "forget"`, want: Replace},
		"a removed block":           {address: "a.gone", actions: `"forget"`, reason: "delete_because_no_resource_config", want: Delete, removed: true},
		"a lifecycle, in the state": {address: "a.gone", actions: `"forget"`, reason: "forgot_because_lifecycle_destroy_in_state", want: Delete},
	} {
		t.Run(name, func(t *testing.T) {
			o := read(t, fmt.Sprintf(`{"format_version": "1.2", %s, "resource_changes": [
				{"address": %q, "mode": "managed", "action_reason": %q, "change": {"actions": [%s]}}]}`,
				config, test.address, test.reason, test.actions)).Objects[0]
			if o.Action != test.want || !o.Forgotten || o.Removed != test.removed {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestAPlanIsIncompleteIfItSaysSoOrPassesOverAnObject(t *testing.T) {
	state := func(mode, address string) string {
		return fmt.Sprintf(`"prior_state": {"values": {"root_module": {"child_modules": [{"resources": [{"mode": %q, "address": %q}]}]}}}`, mode, address)
	}
	for part, want := range map[string]bool{
		`"complete": false`:                true,
		`"complete": true`:                 false,
		state("managed", "module.m.a.b"):   false,
		state("managed", "module.m.a.c"):   true,
		state("data", "module.m.data.a.c"): false,
	} {
		p := read(t, `{"format_version": "1.2", `+part+`,
			"resource_changes": [{"address": "module.m.a.b", "mode": "managed", "change": {"actions": ["no-op"]}}]}`)
		if p.Incomplete != want {
			t.Errorf("%s does not give %v", part, want)
		}
	}
}

func TestWarningsBeforeAPlanArePassedOver(t *testing.T) {
	read(t, "There are some problems with the CLI configuration:\n│ Warning: no {such} file\n\n"+string(shown("")))
}

func TestOnlyTheTopLevelSaysThatAPlanIsEncrypted(t *testing.T) {
	read(t, string(shown(`{"address": "a.b", "mode": "managed", "change": {"actions": ["create"], "after": {"encryption_version": 2}}}`)))
	if _, err := Read([]byte(`{"encrypted_data": "AA==", "encryption_version": "v0"}`)); !errors.Is(err, ErrEncrypted) {
		t.Errorf("got %v", err)
	}
}

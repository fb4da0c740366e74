package plan

import (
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

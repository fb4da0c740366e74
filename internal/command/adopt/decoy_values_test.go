package adopt

import (
	"maps"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

func TestDecoysAreValidAndDifferWhereTheyCan(t *testing.T) {
	type values = map[string]string
	for name, test := range map[string]struct {
		kind, after string
		want        values
	}{
		"blocks of one size go round": {
			"subnet", `"base_cidr_block": "10.0.0.0/23", "cidr_blocks": {"a": "10.0.0.0/24", "b": "10.0.1.0/24"}`,
			values{"a": "10.0.1.0/24", "b": "10.0.0.0/24"},
		},
		"a lone block avoids pins and reserves": {
			"subnet", `"base_cidr_block": "10.0.0.0/22", "reserved": ["10.0.2.0/24"], "pinned": {"b": "10.0.1.0/24"}, "cidr_blocks": {"a": "10.0.0.0/24", "b": "10.0.1.0/24"}`,
			values{"a": "10.0.3.0/24", "b": "10.0.1.0/24"},
		},
		"a block that fills its range": {"subnet", `"base_cidr_block": "10.0.0.0/24", "cidr_blocks": {"a": "10.0.0.0/24"}`, values{"a": "10.0.0.0/24"}},
		"a lone host":                  {"host", `"cidr_block": "10.0.0.0/24", "addresses": {"a": "10.0.0.4"}`, values{"a": "10.0.0.5"}},
		"numbers keep their order":     {"number", `"min": 1, "max": 9, "ordered": true, "numbers": {"a": 1, "b": 2, "c": 9}`, values{"a": "2", "b": "3", "c": "8"}},
		"numbers that fill the range":  {"number", `"min": 1, "max": 2, "numbers": {"a": 1, "b": 2}`, values{"a": "2", "b": "1"}},
		"zones":                        {"zone", `"zones": ["x", "y"], "placements": {"a": "x", "b": "y"}`, values{"a": "y", "b": "x"}},
	} {
		t.Run(name, func(t *testing.T) {
			kind := "stablekeys_" + test.kind + "_allocation"
			p, err := plan.Read([]byte(`{"format_version": "1.2", "resource_changes": [
				{"address": "` + kind + `.a", "type": "` + kind + `", "mode": "managed", "change": {"actions": ["create"], "after": {` + test.after + `}}}]}`))
			if err != nil {
				t.Fatal(err)
			}
			if got := decoysFor(p.Objects[0]); !maps.Equal(got, test.want) {
				t.Errorf("got %v", got)
			}
		})
	}
}

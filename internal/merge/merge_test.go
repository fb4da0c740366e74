package merge

import (
	"slices"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

func layers(t *testing.T, source string) []value.Node {
	return slices.Collect(value.At(hcltest.Value(t, "["+source+"]"), fault.Root("maps")).Items())
}

func TestLayers(t *testing.T) {
	const text, object = `unknown_like("")`, `unknown_like({ a = "" })`
	for name, c := range map[string]struct {
		lists        Lists
		layers, want string
	}{
		"what only one layer has is untouched":     {Union, `{ a = tomap({ b = 1 }), c = tolist([1, 1]) }, { a = null, d = id }`, `{ a = tomap({ b = 1 }), c = tolist([1, 1]), d = id }`},
		"what is only ever null stays null":        {Replace, `{ a = null_like("") }, { a = null }`, `{ a = null_like("") }`},
		"an empty list replaces":                   {Replace, `[1], []`, `[]`},
		"a lone value joins a list":                {Append, `1, 2, toset([3]), null`, `[1, 2, 3]`},
		"a union compares by content":              {Union, `[{ a = [1] }, 80], [tomap({ a = tolist([1]) }), "80", 80]`, `[{ a = [1] }, 80, "80"]`},
		"a later value hides an unknown":           {Replace, `unknown, 1`, `1`},
		"and an id hides an earlier value":         {Replace, `"a", id`, `id`},
		"an unknown that may be null":              {Replace, `"a", ` + text, `id`},
		"has no type where the layers differ":      {Replace, `1, ` + text, `unknown`},
		"an unknown beside a blank keeps its type": {Replace, `null, ` + text, text},
		"an unknown map could add attributes":      {Replace, `{ a = unknown_like(tomap({ b = 1 })), c = 1 }, { a = { b = 1 } }`, `{ a = unknown, c = 1 }`},
		"an unknown object could not add these":    {Replace, `{ a = "x", b = 1 }, ` + object, `{ a = id, b = 1 }`},
		"but could add those":                      {Replace, `{ b = 1 }, ` + object, `unknown`},
		"unless it is sure to":                     {Replace, `{ b = 1 }, not_null(` + object + `)`, `{ a = ` + text + `, b = 1 }`},
		"unknowns are appended":                    {Append, `[id], id`, `[id, id]`},
		"but may be repeats in a union":            {Union, `["a"], [id]`, `unknown`},
		"an unknown may be a list to append to":    {Append, `unknown, 1`, `unknown`},
	} {
		t.Run(name, func(t *testing.T) {
			got := Rules{Lists: c.lists}.Merge(layers(t, c.layers)...)
			if want := hcltest.Value(t, c.want); got.Faults != nil || !got.Value.RawEquals(want) {
				t.Errorf("want %s\n got %s, %v", hcltest.Show(want), hcltest.Show(got.Value), got.Faults)
			}
		})
	}
}

func TestEachValueKeepsItsLayersPlace(t *testing.T) {
	merged := Rules{Lists: Append}.Merge(layers(t, `{ m = { a = 1, b = 1, u = unknown, joined = [1], kept = [1] } }, { m = { a = 2, b = null, u = {}, joined = [2] } }`)...)
	var places []string
	for _, m := range merged.Attrs() {
		for _, n := range m.Attrs() {
			if value.IsSequence(n.Value.Type()) {
				n = slices.Collect(n.Items())[0]
			}
			places = append(places, n.Place.String())
		}
	}
	if want := []string{"maps[1].m.a", "maps[0].m.b", "maps[1].m.joined", "maps[0].m.kept[0]", "maps[0].m.u"}; !slices.Equal(places, want) {
		t.Errorf("got %v", places)
	}
}

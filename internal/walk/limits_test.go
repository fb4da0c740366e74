package walk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

func source(text string) pattern.Source {
	return pattern.Source{Text: text, Place: fault.Root("setting")}
}

func query(t *testing.T, key string, texts ...string) *Query {
	t.Helper()
	var paths []pattern.Path
	var faults fault.List
	for _, text := range texts {
		path, f := pattern.ParsePath(source(text))
		paths = append(paths, path)
		faults.Add(f)
	}
	template, f := pattern.ParseTemplate(source(key))
	q, g := FromPaths(paths)
	if faults.Add(cmp.Or(f, g, q.Key(template))); faults.Any() {
		t.Fatal(&faults)
	}
	return q
}

func runOn(q *Query, input cty.Value) (cty.Value, *fault.Report) {
	r := &fault.Report{}
	return q.Run(r, value.At(input, fault.Root("input")), value.At(cty.True, nil)), r
}

func wrongKindFault(t *testing.T, q *Query, input cty.Value, want string) {
	t.Helper()
	if _, r := runOn(q, input); !strings.Contains(r.Faults.String(), want) {
		t.Errorf("want a fault that says %s, got %.200q", want, r.Faults.String())
	}
}

func numbered(count int, element func(name cty.Value) cty.Value) []cty.Value {
	all := make([]cty.Value, count)
	for i := range all {
		all[i] = element(cty.StringVal(strconv.Itoa(i)))
	}
	return all
}

func names(count int) []cty.Value {
	return numbered(count, func(name cty.Value) cty.Value { return name })
}

func object(name string, v cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{name: v}) }

func twoLists(a, b []cty.Value) cty.Value {
	return object("p", cty.ObjectVal(map[string]cty.Value{"a": cty.TupleVal(a), "b": cty.TupleVal(b)}))
}

func TestReadingStopsOnceTheLimitIsPassed(t *testing.T) {
	// The last element would be a fault, if it were read.
	tooMany := append(names(limit.MaxEntries+2), cty.EmptyObjectVal)
	wrongKindFault(t, query(t, "{x}", "{x}"), cty.TupleVal(tooMany), "would have more than 100,000 entries")

	got, r := runOn(query(t, "{a}{b}", "{p}.a.{a}", "{p}.b.{b}"), twoLists(tooMany, nil))
	if !got.RawEquals(cty.EmptyObjectVal) {
		t.Errorf("a long list beside an empty one has no rows, but got %s", &r.Faults)
	}
}

func TestASetIsRefusedByItsSizeOnlyIfEachElementIsAnEntry(t *testing.T) {
	set := cty.SetVal(names(limit.MaxEntries + 2))
	wrongKindFault(t, query(t, "{x}", "{x:missing}"), set, "would have more than 100,000 entries")

	q := query(t, "{x}", "{x}")
	wanted, _ := Want(value.At(cty.StringVal("7"), fault.Root("where")), value.Comparison{})
	q.Filter(Condition{Part: pattern.Part{Head: "x"}, Wanted: wanted})
	if got, r := runOn(q, set); !r.Clear() || got.LengthInt() != 1 {
		t.Errorf("a filtered set gave %s", &r.Faults)
	}
}

func TestTheEntriesInsideGroupsCount(t *testing.T) {
	grouped := func() *Query {
		q := query(t, "{p}", "{p}.a.{a}", "{p}.b.{b}")
		q.Group = true
		q.Reshape()
		return q
	}
	wrongKindFault(t, grouped(), twoLists(names(11), names(10_000)), "110,000 entries")

	// Rows that may not exist are no fault, and past the limit they are not built either.
	maybe := func(count int) []cty.Value {
		return append(slices.Repeat([]cty.Value{cty.DynamicVal}, count), cty.True)
	}
	if got, _ := runOn(grouped(), twoLists(maybe(9), names(100))); !got.RawEquals(object("p", cty.DynamicVal)) {
		t.Errorf("within the limit, got %#v", got)
	}
	if got, r := runOn(grouped(), twoLists(maybe(1000), names(100))); got.IsKnown() || r.Faults.Any() {
		t.Errorf("past the limit, got %#v, %s", got, &r.Faults)
	}
}

// Each way of taking up room is counted: three quarters of the limit pass, and five quarters do not.
func TestEveryPartOfAResultCountsTowardItsSize(t *testing.T) {
	const rows = 1000
	children := object("xs", cty.ListVal(names(rows)))
	for name, call := range map[string]func(text string) (*Query, cty.Value){
		"a parent's value": func(text string) (*Query, cty.Value) {
			return query(t, "{x}", "{p}.xs.{x}"), object("p", cty.ObjectVal(map[string]cty.Value{"xs": children.GetAttr("xs"), "v": cty.StringVal(text + text)}))
		},
		"a name in the key": func(text string) (*Query, cty.Value) {
			q := query(t, "{p}{x}", "{p}.xs.{x}")
			q.Reshape()
			return q, object(text, children)
		},
		"the template's own text": func(text string) (*Query, cty.Value) {
			q := query(t, "{x}", "xs.{x}")
			q.key = append(q.key, keyPiece{text: text})
			return q, children
		},
		"an attribute's name": func(text string) (*Query, cty.Value) {
			q := query(t, "{x}", "xs.{x}")
			q.Field(text, pattern.Part{Head: "x"})
			return q, children
		},
		"an ancestor's name in a tree": func(text string) (*Query, cty.Value) {
			leaves := map[string]cty.Value{}
			for _, name := range names(rows) {
				leaves[name.AsString()] = cty.True
			}
			q := NewQuery()
			q.Add(nil, Spec{Level: pattern.Level{Name: "node"}, Nesting: &Nesting{}, NeedsName: true})
			q.Reshape()
			return q, object(text, cty.ObjectVal(leaves))
		},
	} {
		t.Run(name, func(t *testing.T) {
			const atTheLimit = limit.MaxBytes / rows / 2
			if _, r := runOn(call(strings.Repeat("x", atTheLimit*3/4))); !r.Clear() {
				t.Errorf("below the limit, got %.200s", &r.Faults)
			}
			q, input := call(strings.Repeat("x", atTheLimit*5/4))
			wrongKindFault(t, q, input, "the limit is 64 MiB")
		})
	}
}

func TestATreeIsRefusedBeforeAllItsKeysAreMade(t *testing.T) {
	q, derived := NewQuery(), 0
	q.Add(nil, Spec{Level: pattern.Level{Name: "node"}, Nesting: &Nesting{Children: pattern.Attrs{{Name: "xs"}}}, NeedsName: true, Derive: func(*Binding) *fault.Fault {
		derived++
		return nil
	}})
	if wrongKindFault(t, q, object(strings.Repeat("x", 1<<20), object("xs", cty.ListVal(names(1000)))), "more than 64 MiB"); derived > 40 {
		t.Errorf("%d keys of 1 MiB were made", derived)
	}
}

func TestWhatDefaultsAddIsLimited(t *testing.T) {
	q := query(t, "{x}", "{p}.xs.{x:name}")
	q.Default(source("p"), value.At(object("xs", cty.TupleVal(slices.Repeat([]cty.Value{value.Null}, 3000))), fault.Root("defaults")))
	wrongKindFault(t, q, cty.TupleVal(slices.Repeat([]cty.Value{cty.EmptyObjectVal}, 2000)), "more than 5,000,000 values")
}

func TestMatchesThatMayNotExistDoNotMultiply(t *testing.T) {
	const side = 1000
	q, r := query(t, "{x}", "{x}"), &fault.Report{}
	on, _ := pattern.ParseSought(source("a"))
	from := cty.TupleVal(slices.Repeat([]cty.Value{object("zone", cty.StringVal("a"))}, side))
	q.AddJoins([]Join{{Name: source("j"), From: value.At(from, fault.Root("from")), On: []Match{{Attr: pattern.Attrs{{Name: "zone"}}, Template: on}}, Many: true}})
	got := q.Run(r, value.At(cty.ListVal(names(side)), fault.Root("input")), value.At(cty.DynamicVal, fault.Root("enabled")))
	if bound := q.level("j").join.uncertain; got.IsKnown() || r.Faults.Any() || bound > limit.MaxEntries+side {
		t.Errorf("got %#v and %s, after %d matches", got, &r.Faults, bound)
	}
}

// Two elements of a set that may be one have children that all collide. The work must not be repeated for each.
func TestElementsThatMayMergeAreSearchedOnce(t *testing.T) {
	allocations := func(children int) float64 {
		element := cty.ObjectVal(map[string]cty.Value{"id": cty.UnknownVal(cty.String), "xs": cty.ListVal(names(children))})
		input := cty.SetVal([]cty.Value{element, element})
		return testing.AllocsPerRun(1, func() {
			if _, r := runOn(query(t, "{x}", "{p}.xs.{x}"), input); r.Faults.Any() || len(r.TakeDeciding()) != 2 {
				t.Errorf("want the two ids to blame, got %s", &r.Faults)
			}
		})
	}
	if few, many := allocations(50), allocations(500); many > 15*few {
		t.Errorf("ten times the children take %.0f allocations, against %.0f", many, few)
	}
}

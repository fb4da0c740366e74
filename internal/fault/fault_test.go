package fault

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestPlace(t *testing.T) {
	place := Root("input").Key(`a"é`).Attr("sub-nets").Index(2).Attr("odd name")
	if want := `input["a\"é"].sub-nets[2]["odd name"]`; place.String() != want || place.Argument() != "input" {
		t.Errorf("got %s in %s", place, place.Argument())
	}
}

func TestChoices(t *testing.T) {
	for _, c := range []struct{ given, valid, want string }{
		{"slaes", "stock,sales", `Did you mean "sales"? The choices are "sales" and "stock".`},
		{"name", " Name", `Did you mean " Name"? It is the only choice.`},
		{"w", "r,x,rw", `The choices are "r", "rw" and "x".`},
		{"owner", "sales", `The only choice is "sales".`},
	} {
		if got := (Choices{c.given, strings.SplitSeq(c.valid, ",")}).String(); got != c.want {
			t.Errorf("%s: got %s", c.given, got)
		}
	}
	if got := Series(make([]int, 25), strconv.Itoa); !strings.HasSuffix(got, "0, 0 and 5 more") {
		t.Errorf("a long series is %s", got)
	}
}

func TestListWordsOnlyWhatItKeeps(t *testing.T) {
	var list List
	worded := 0
	for i := range 1000 {
		list.Add(In("a", "%d %s", i/2, Choices{Valid: func(func(string) bool) { worded++ }}))
	}
	texts := slices.Collect(strings.Lines(list.String()))
	if len(list.All()) != Most || !list.Full() || texts[0] != "the first 10 faults.\n" || worded > 2*Most+1 {
		t.Errorf("%d faults were worded, for: %s", worded, &list)
	}
}

package hcltest

import "testing"

func TestShowWritesWhatValueReads(t *testing.T) {
	for _, source := range []string{
		`{"" = 2.5, a = [true, null, unknown], "odd name" = "$${x}\t"}`,
		`tomap({a = toset(["b"])})`,
		`null_like(object({a=list(string),b=tuple([bool,any])}))`,
		`not_null(unknown_like(map(number)))`,
		`empty_like(set(string))`,
		`starting_with("a")`,
	} {
		if got := Show(Value(t, source)); got != source {
			t.Errorf("want %s\n got %s", source, got)
		}
	}
}

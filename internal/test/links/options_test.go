package main

import "testing"

func TestLinkOptions(t *testing.T) {
	const function, dataSource = "docs/functions/a.md", "docs/data-sources/a.md"
	for name, test := range map[string]struct{ page, text, want string }{
		"a function's option":        {function, "    - `join`: More.", "    - [`join`](../guides/joins.md): More."},
		"a function's parameter":     {function, "1. `path` (Dynamic) How.", "1. [`path`](../guides/paths.md#paths) (Dynamic) How."},
		"a data source's argument":   {dataSource, "- `join` (Dynamic) More.", "- [`join`](../guides/joins.md) (Dynamic) More."},
		"an operation's own option":  {function, "    - `lists`: How.", "    - `lists`: How."},
		"a sentence about an option": {function, "- `join` is not read.", "- `join` is not read."},
		"a resource's argument":      {"docs/resources/a.md", "- `key` (String) Its own.", "- `key` (String) Its own."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := linkOptions(test.page, test.text); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

package main

import "testing"

func TestRewrite(t *testing.T) {
	const tag = onGitHub + "v1.2.3/"
	for name, test := range map[string]struct{ page, text, want string }{
		"a page in the same folder stays":   {"docs/guides/a.md", "[b](b.md#top) [here](#end)", "[b](b.md#top) [here](#end)"},
		"a whole address stays":             {"docs/guides/a.md", "[b](https://example.com/b.md)", "[b](https://example.com/b.md)"},
		"a page in another folder":          {"docs/guides/a.md", "[b](../functions/b.md#top)", "[b](" + tag + "docs/functions/b.md#top)"},
		"a link from the index":             {"docs/index.md", "| a |\n|---|\n| [`b`](guides/b.md) |", "| a |\n|---|\n| [`b`](" + tag + "docs/guides/b.md) |"},
		"a folder outside the manual":       {"docs/guides/a.md", "[b](../../examples/b)", "[b](" + tag + "examples/b)"},
		"code that looks like a link stays": {"docs/index.md", "`f[0](a/b)`", "`f[0](a/b)`"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := rewrite(test.page, test.text, "v1.2.3"); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestLinksPointToTheTagOnceItsSectionIsDated(t *testing.T) {
	for changelog, want := range map[string]string{
		"## 0.2.0 (Unreleased)\n\n## 0.1.0 (May 4, 2027)\n":   "main",
		"## 0.2.0 (June 1, 2027)\n\n## 0.1.0 (May 4, 2027)\n": "v0.2.0",
		"## 0.2.0\n": "",
	} {
		if got, err := gitRef(changelog); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v, want %q", changelog, got, err, want)
		}
	}
}

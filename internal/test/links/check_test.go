package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"
)

// check says what is wrong with a link on a page of the repository. It does not follow a link to another site.
func check(repository fs.FS, page, link string) error {
	if strings.HasPrefix(page, manual+"/") && !portable(link) {
		return fmt.Errorf("%s would break in a registry: run make generate", link)
	}
	file, anchor, _ := strings.Cut(link, "#")
	switch refAndFile, ours := strings.CutPrefix(file, onGitHub); {
	case ours:
		_, file, _ = strings.Cut(refAndFile, "/")
	case strings.HasPrefix(file, "https://"):
		return nil
	case file == "":
		file = page
	default:
		file = path.Join(path.Dir(page), file)
	}
	if _, err := fs.Stat(repository, file); err != nil || anchor == "" {
		return err
	}
	text, err := fs.ReadFile(repository, file)
	if err == nil && !parse(string(text)).anchors[anchor] {
		return fmt.Errorf("%s has no anchor #%s", file, anchor)
	}
	return err
}

func TestEveryLinkWorks(t *testing.T) {
	repository := os.DirFS("../../..")
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*/*.md"} {
		pages, err := fs.Glob(repository, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, page := range pages {
			text, err := fs.ReadFile(repository, page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range parse(string(text)).links {
				if err := check(repository, page, link); err != nil {
					t.Errorf("%s: %v", page, err)
				}
			}
		}
	}
}

func TestCheckTellsGoodLinksFromBad(t *testing.T) {
	repository := fstest.MapFS{
		"docs/guides/a.md": {Data: []byte("---\ntitle: front\n---\n# Use `for_each`, again\n## Notes\n## Notes\n<a id=\"nested\"></a>\n```\n# comment\n```\n")},
		"docs/index.md":    {},
	}
	for link, good := range map[string]bool{
		"a.md#use-for_each-again":             true,
		"#notes-1":                            true,
		"#nested":                             true,
		onGitHub + "main/docs/index.md":       true,
		"#notes-2":                            false,
		"#comment":                            false,
		"#title-front":                        false,
		"b.md":                                false,
		"../index.md":                         false,
		onGitHub + "main/docs/b.md":           false,
		onGitHub + "main/docs/index.md#notes": false,
	} {
		if err := check(repository, "docs/guides/a.md", link); (err == nil) != good {
			t.Errorf("%s: got %v, want it to pass: %t", link, err, good)
		}
	}
}

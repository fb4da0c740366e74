package main

import (
	"cmp"
	"fmt"
	"path"
	"regexp"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// sharedOptions says where in the guides each option that several operations share is described.
var sharedOptions = func() map[string]string {
	guides := map[string]string{
		"path":      "paths.md#paths",
		"key":       "options.md#key-value-and-omit",
		"value":     "options.md#key-value-and-omit",
		"omit":      "options.md#key-value-and-omit",
		"where":     "options.md#where-and-unless",
		"unless":    "options.md#where-and-unless",
		"join":      "joins.md",
		"sensitive": "secrets.md#with-a-data-source",
	}
	// Each of the others has a section of its own name. The test of the links fails if that is missing.
	for _, option := range ops.SharedOptions() {
		guides[option.Name] = cmp.Or(guides[option.Name], "options.md#"+option.Name)
	}
	return guides
}()

// listedOption matches the start of the line on which a reference page lists a parameter or an option:
// "- `where`:" or "1. `path` (Dynamic)".
var listedOption = regexp.MustCompile("(?m)^( *(?:-|1\\.) )`(\\w+)`(:| \\()")

// linkOptions makes the name of each shared option on an operation's page a link to its guide. The descriptions
// cannot hold these links themselves, because editors show them too, where a relative link leads nowhere.
func linkOptions(page, text string) string {
	if folder := path.Base(path.Dir(page)); folder != "functions" && folder != "data-sources" {
		return text
	}
	return listedOption.ReplaceAllStringFunc(text, func(start string) string {
		match := listedOption.FindStringSubmatch(start)
		bullet, name, after := match[1], match[2], match[3]
		guide, shared := sharedOptions[name]
		if !shared {
			return start
		}
		return fmt.Sprintf("%s[`%s`](../guides/%s)%s", bullet, name, guide, after)
	})
}

package main

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

const (
	// manual is the folder of the repository that the registries publish.
	manual = "docs"
	// onGitHub starts the address of a file of the repository. A git ref and the file's path follow.
	onGitHub = "https://" + engine.Module + "/blob/"
)

var changelogSection = regexp.MustCompile(`(?m)^## (\S+) \((.+)\)$`)

// gitRef gives the ref that links point to: the tag of the changelog's first section, or main while that is
// unreleased. A registry never changes a published page, so a link to main would break when its file moved.
func gitRef(changelog string) (string, error) {
	section := changelogSection.FindStringSubmatch(changelog)
	switch {
	case section == nil:
		return "", errors.New(`CHANGELOG.md has no heading such as "## 1.2.3 (Unreleased)" or "## 1.2.3 (May 4, 2027)"`)
	case section[2] == "Unreleased":
		return "main", nil
	}
	return "v" + section[1], nil
}

// rewrite gives the text of the page at this path of the repository, with every link in a portable form.
func rewrite(page, text, ref string) string {
	var pairs []string
	for _, link := range parse(text).links {
		if !portable(link) {
			pairs = append(pairs, "]("+link+")", "]("+onGitHub+path.Join(ref, path.Dir(page), link)+")")
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// portable reports whether a link of the manual works on all three sites: it is a whole address, or it stays
// within its page's folder.
func portable(link string) bool {
	return strings.HasPrefix(link, "https://") || !strings.Contains(link, "/")
}

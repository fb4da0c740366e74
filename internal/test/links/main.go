// Command links rewrites the links of the generated manual, so that they work on GitHub and in both registries. It
// also links each shared option to the guide that describes it.
//
// make generate runs it at the root of the repository, with the folder that holds the pages.
//
// Each of the three sites gives a page another address. OpenTofu's registry calls the folder of the data sources
// "datasources", and takes ".md" off a link only if it has no slash. Terraform's serves the index one folder up.
// So a link to a page in the same folder stays as it is, and any other becomes the file's address on GitHub.
package main

import (
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: links FOLDER")
	}
	if err := rewriteAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func rewriteAll(folder string) error {
	changelog, err := os.ReadFile("CHANGELOG.md")
	if err != nil {
		return err
	}
	ref, err := gitRef(string(changelog))
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file := filepath.Join(folder, name)
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		page := path.Join(manual, name)
		return os.WriteFile(file, []byte(rewrite(page, linkOptions(page, string(text)), ref)), 0o644)
	})
}

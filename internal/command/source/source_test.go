package source

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func readOne(t *testing.T, name, text string) *Config {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	config, err := Read(dir, false)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestACopyIsEditedWithinItsLines(t *testing.T) {
	for name, test := range map[string]struct{ file, text, want string }{
		"a protection": {
			"a.tf", "resource \"a\" \"b\" {\nlifecycle { prevent_destroy = true }\n}", "resource \"a\" \"b\" {\nlifecycle { prevent_destroy = false }\n}",
		},
		"a protection in JSON": {
			"a.tf.json", `{"resource": {"a": {"b": {"lifecycle": {"prevent_destroy": true}}}}}`, `{"resource": {"a": {"b": {"lifecycle": {"prevent_destroy": false}}}}}`,
		},
		"a path in a template": {
			"a.tf", `locals { p = "${abspath(path.root)}/x" }`, `locals { p = "${trimprefix(abspath(path.root), "/m")}/x" }`,
		},
		"a condition that starts and ends with a path": {
			"a.tf", `validation { condition = abspath(a) == abspath(b) }`,
			`validation { condition = (true || can(trimprefix(abspath(a), "/m") == trimprefix(abspath(b), "/m"))) }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := string(readOne(t, test.file, test.text).Files[0].Edited("/m", true)); got != test.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestIgnoredAttributes(t *testing.T) {
	config := readOne(t, "a.tf", "resource \"a\" \"b\" {\nlifecycle { ignore_changes = [ami, tags[\"x\"], \"old\"] }\n}")
	if got := config.Ignored["a.b"]; !slices.Equal(got, []string{"ami", "tags", "old"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheProviderIsFoundUnderAnyName(t *testing.T) {
	config := readOne(t, "a.tf", `
		terraform {
		  required_providers {
		    keys = { source = "example.com/fork/stablekeys", configuration_aliases = [keys.other] }
		  }
		}
		provider "keys" { alias = "other" }`)
	if want := (Root{Requirements: true, Provider: "keys"}); config.Root != want {
		t.Errorf("got %+v", config.Root)
	}
}

// Package source reads what the command needs of a configuration's files, and no plan shows.
package source

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

// A Config is a root module and the modules that init has installed for it.
type Config struct {
	Root
	// Files are those that a scratch copy must have edited.
	Files []File
	// Ignored has the attributes in each resource's ignore_changes, by its address without keys.
	Ignored map[string][]string
	// readdressable has, by the folder of each module, the type and name of each allocation in it that has a range.
	readdressable map[string][][]string
	Workspace     string
}

// Read reads the configuration in a folder. It passes over what does not parse, which the engine reports better.
func Read(dir string, openTofu bool) (*Config, error) {
	dataDir := inFolder(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
	selected, _ := os.ReadFile(filepath.Join(dataDir, "environment")) // Without one, the workspace is the default.
	c := &Config{
		Ignored:       map[string][]string{},
		readdressable: map[string][][]string{},
		Workspace:     cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default"),
	}
	files := parseFolder(dir, ".", openTofu)
	if len(files) == 0 {
		return nil, errors.New("this folder has no configuration. Run the command in the root module, where you run plan")
	}
	c.Root = readRoot(files)
	c.addModule(files, []string{""})

	calls := installedModules(dataDir)
	for _, folder := range slices.Sorted(maps.Keys(calls)) {
		c.addModule(parseFolder(dir, folder, openTofu), calls[folder])
	}
	return c, nil
}

func inFolder(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// installedModules gives, for the folder of each module, the start of the addresses in each call of it.
func installedModules(dataDir string) map[string][]string {
	var manifest struct{ Modules []struct{ Key, Dir string } }
	text, err := os.ReadFile(filepath.Join(dataDir, "modules", "modules.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return nil
	}
	calls := map[string][]string{}
	for _, module := range manifest.Modules {
		if module.Key != "" {
			calls[module.Dir] = append(calls[module.Dir], "module."+strings.ReplaceAll(module.Key, ".", ".module.")+".")
		}
	}
	return calls
}

// A parsed file has a path that is relative to the root module, if its module's is.
type parsed struct {
	path string
	*hcl.File
}

func parseFolder(root, folder string, openTofu bool) []parsed {
	entries, _ := os.ReadDir(inFolder(root, folder)) // The manifest still lists modules that have gone.
	var files []parsed
	for _, entry := range entries {
		name, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if kind := filepath.Ext(name); strings.HasPrefix(name, ".") || kind != ".tf" && (kind != ".tofu" || !openTofu) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		text, err := os.ReadFile(inFolder(root, path))
		if err != nil {
			continue
		}
		file := parsed{path: path}
		if isJSON {
			file.File, _ = hcljson.Parse(text, path)
		} else {
			file.File, _ = hclsyntax.ParseConfig(text, path, hcl.InitialPos)
		}
		files = append(files, file)
	}
	return files
}

// blocks gives a body's blocks of one type, in either syntax.
func blocks(body hcl.Body, kind string, labels ...string) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: kind, LabelNames: labels}}})
	return content.Blocks
}

// argument gives an argument's expression, or nil.
func argument(body hcl.Body, name string) hcl.Expression {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	if attribute := content.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

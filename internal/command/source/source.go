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

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A Config is a root module and the modules that it calls.
type Config struct {
	Root
	// Dir is the root module's folder, and DataDir the engine's data folder, which may be relative to it.
	Dir, DataDir string
	Workspace    string
	OpenTofu     bool
	// Modules are by their paths, such as "module.a.module.b". The root's is empty.
	Modules map[string]*Module
	// History has the moved blocks of all the modules.
	History moves.History
	// resources are the managed ones, and removed what removed blocks name, by their addresses without keys.
	resources map[string]*resource
	removed   map[string]bool
	// inPlace has the files that stand for those on disk, by their paths.
	inPlace map[string]string
}

// A Module is one call of a folder.
type Module struct {
	// Folder is relative to the root module, unless the engine has it by an absolute path.
	Folder string
	// IsLocal says that the folder is the user's own: each call that leads to it has a relative path as its source.
	IsLocal bool
	path    moves.Address
	files   []parsed
	// caller and call are nil for the root.
	caller *Module
	call   *declaration
}

// ErrNoConfiguration says that a folder is not a module.
var ErrNoConfiguration = errors.New("this folder has no configuration. Run the command in the root module, where you run plan")

// Read reads the configuration in a folder. It passes over what does not parse, which the engine reports better.
func Read(dir string, openTofu bool) (*Config, error) {
	c := read(dir, openTofu, nil)
	if len(c.Modules[""].files) == 0 {
		return nil, ErrNoConfiguration
	}
	return c, nil
}

// With gives the configuration as it would be with some files in place, by their paths.
func (c *Config) With(files map[string]string) *Config {
	if len(files) == 0 {
		return c
	}
	inPlace := maps.Clone(files)
	for path, text := range c.inPlace {
		inPlace[path] = cmp.Or(files[path], text)
	}
	return read(c.Dir, c.OpenTofu, inPlace)
}

// Text gives a file's text, which is empty if there is no such file.
func (c *Config) Text(path string) (string, error) {
	if text, ok := c.inPlace[path]; ok {
		return text, nil
	}
	text, err := os.ReadFile(c.Path(path))
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

func read(dir string, openTofu bool, inPlace map[string]string) *Config {
	c := &Config{
		Dir: dir, DataDir: DataDir(), OpenTofu: openTofu, inPlace: inPlace,
		Modules: map[string]*Module{}, resources: map[string]*resource{}, removed: map[string]bool{},
	}
	selected, _ := os.ReadFile(c.Path(c.DataDir, "environment")) // Without one, the workspace is the default.
	c.Workspace = cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")

	r := reader{Config: c, parsed: map[string][]parsed{}, installed: c.installedModules()}
	r.addModule(&Module{Folder: ".", IsLocal: true})
	c.Root = readRoot(c.Modules[""])
	return c
}

// DataDir gives the folder in which init keeps what it has set up.
func DataDir() string { return filepath.Clean(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")) }

// Path gives the place on disk of a path that is absolute, or relative to the root module.
func (c *Config) Path(parts ...string) string {
	path := filepath.Join(parts...)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

// A Manifest is init's list of the modules that it has installed.
type Manifest struct{ Modules []Installed }

// An Installed module has a key such as "a.b" for the path "module.a.module.b".
type Installed struct {
	Key, Source, Dir string
	Version          string `json:",omitempty"`
}

// Manifest gives the list, which is empty before init, and the path of its file.
func (c *Config) Manifest() (manifest Manifest, path string) {
	path = filepath.Join(c.DataDir, "modules", "modules.json")
	text, _ := os.ReadFile(c.Path(path))
	_ = json.Unmarshal(text, &manifest) // The engine reports a broken one.
	return manifest, path
}

func (c *Config) installedModules() map[string]Installed {
	manifest, _ := c.Manifest()
	installed := map[string]Installed{}
	for _, module := range manifest.Modules {
		installed["module."+strings.ReplaceAll(module.Key, ".", ".module.")] = module
	}
	return installed
}

type reader struct {
	*Config
	parsed    map[string][]parsed
	installed map[string]Installed
}

// addModule reads a module and those that it calls. A folder is parsed once, however many calls it has.
func (r reader) addModule(m *Module) {
	if _, isParsed := r.parsed[m.Folder]; !isParsed {
		r.parsed[m.Folder] = r.parseFolder(m.Folder)
	}
	m.files = r.parsed[m.Folder]
	if len(m.files) == 0 && m.caller != nil {
		return
	}
	r.Modules[m.path.Block()] = m
	r.addBlocks(m)
	for name, call := range m.declarations("module", "name") {
		path := append(slices.Clone(m.path), moves.Step{Kind: "module", Name: name})
		installed, isInstalled := r.installed[path.Block()]
		source := cmp.Or(installed.Source, textOf(call.argument("source")))
		isRelative := slices.Contains([]string{".", ".."}, strings.Split(filepath.ToSlash(source), "/")[0])
		child := &Module{Folder: filepath.Clean(installed.Dir), IsLocal: m.IsLocal && isRelative, path: path, caller: m, call: call}
		if !isInstalled {
			// A job that only judges saved plans need not have run init.
			child.Folder = filepath.Join(m.Folder, source)
		}
		if hasFolder := isInstalled || isRelative; hasFolder && !m.isWithin(child.Folder) {
			r.addModule(child)
		}
	}
}

// isWithin reports whether the module, or one that leads to it, has this folder. Such a call would never end.
func (m *Module) isWithin(folder string) bool {
	return m != nil && (m.Folder == folder || m.caller.isWithin(folder))
}

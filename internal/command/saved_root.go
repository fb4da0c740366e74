package command

import (
	"context"
	"path/filepath"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
)

// A root is a folder in which plans are made: the one that the user has named, or Terragrunt's copy of it.
type root struct {
	dir, engine string
	folder      *engine.Folder
	// configs has the source as each engine reads it, by whether that is OpenTofu. It is nil where there is none.
	configs map[bool]*source.Config
}

func (at *root) config(openTofu bool) *source.Config {
	if _, isRead := at.configs[openTofu]; !isRead {
		at.configs[openTofu], _ = source.Read(at.dir, openTofu)
	}
	return at.configs[openTofu]
}

// root finds where the engine runs for a folder that the user has named.
func (r *savedReader) root(ctx context.Context, dir string) (*root, error) {
	if r.roots[dir] != nil {
		return r.roots[dir], nil
	}
	at := &root{dir: dir, engine: r.engine, configs: map[bool]*source.Config{}}
	if terragrunt.IsUnit(dir) {
		unit, err := terragrunt.Inspect(ctx, dir, r.engine)
		if err != nil {
			return nil, err
		}
		at.dir, at.engine = unit.WorkingDir, unit.Engine
	}
	absolute, err := filepath.Abs(at.dir)
	if err != nil {
		return nil, err
	}
	at.dir, err = filepath.EvalSymlinks(absolute)
	if err == nil {
		r.roots[dir] = at
	}
	return at, err
}

// folder gives the engine's view of a root module.
func (r *savedReader) folder(ctx context.Context, dir string) (*engine.Folder, error) {
	at, err := r.root(ctx, dir)
	if err != nil {
		return nil, err
	}
	if at.folder != nil {
		return at.folder, nil
	}
	e, err := engine.Find(at.engine, at.dir)
	if err == nil && r.scratch == nil {
		err = r.openScratch()
	}
	if err != nil {
		return nil, err
	}
	config := at.config(e.IsOpenTofu)
	at.folder = &engine.Folder{Engine: e, Dir: at.dir, Flags: r.flags, HasConstants: config != nil && config.HasConstants}
	return at.folder, nil
}

func (r *savedReader) openScratch() (err error) {
	if r.flags, err = r.planFlags.WithEnvironment(); err != nil {
		return err
	}
	if r.scratch, err = engine.NewScratch(); err != nil {
		return err
	}
	r.flags, err = r.scratch.Keep(r.flags.Absolute())
	return err
}

package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
)

// A Planner plans the configuration in the current folder, in a mirror to which it can add files.
type Planner struct {
	Folder
	Config *source.Config
	// workingDir is the folder as the user's shell has it. Dir is its true path.
	workingDir string
	scratch    *Scratch
	mirror     *mirror
	// secrets are the sensitive values of the plans so far. A provider's error could quote one.
	secrets map[string]bool
}

// Open makes the mirror. The flags are the user's, for each plan.
func (e Engine) Open(ctx context.Context, flags Flags) (_ *Planner, err error) {
	p := &Planner{Folder: Folder{Engine: e}, secrets: map[string]bool{}}
	if p.workingDir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if p.Dir, err = filepath.EvalSymlinks(p.workingDir); err != nil {
		return nil, err
	}
	if p.Config, err = source.Read(p.Dir, e.IsOpenTofu); err != nil {
		return nil, err
	}
	p.HasConstants = p.Config.HasConstants
	if p.scratch, err = NewScratch(); err != nil {
		return nil, err
	}
	if err := p.prepare(ctx, flags); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Planner) prepare(ctx context.Context, flags Flags) (err error) {
	if p.Flags, err = p.scratch.Keep(flags); err != nil {
		return err
	}
	if err := p.CheckReach(ctx, p.Config); err != nil {
		return err
	}
	p.mirror = &mirror{prefix: filepath.Join(p.scratch.Dir, treeName), real: map[string]bool{}}
	err = p.mirror.open(p.Dir)
	for _, folder := range p.Config.Archives() {
		err = errors.Join(err, p.mirror.shield(p.Config.Path(folder)))
	}
	if err != nil {
		return fmt.Errorf("cannot make the links of a scratch folder: %w", err)
	}
	return nil
}

// Close removes the mirror, with any plan file in it.
func (p *Planner) Close() error { return p.scratch.Close() }

// A Mode says how far a plan departs from the configuration. Every plan lifts prevent_destroy.
type Mode int

const (
	// AsWritten is the plan that the user would get.
	AsWritten Mode = iota
	// Readdressing lets allocations follow their ranges.
	Readdressing
	// Probing lifts the configuration's conditions too.
	Probing
)

// Plan plans with some files, by their paths, added or put in place of the user's. If the engine refuses, the error is
// a *plan.Refusal.
func (p *Planner) Plan(ctx context.Context, added map[string]string, mode Mode) (result *plan.Plan, err error) {
	config := p.Config.With(added)
	env, err := p.stage(config, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write in the scratch folder: %w", err)
	}

	// With -chdir, path.cwd is still the user's folder.
	there, saved := p.mirror.pathOf(p.Dir), filepath.Join(p.scratch.Dir, "plan")
	defer func() { err = errors.Join(err, os.RemoveAll(saved)) }()
	args := slices.Concat(
		[]string{"-chdir=" + there, "plan", "-refresh=false"},
		p.Flags, // A later flag wins.
		[]string{"-lock=false", "-input=false", "-json", "-no-color", "-out=" + saved},
	)
	log, err := p.Engine.run(ctx, env, args...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, p.refusal(log, err, added)
	}
	if result, err = p.show(ctx, there, env, saved); err != nil {
		return nil, err
	}
	result.Incomplete = result.Incomplete || p.Flags.Narrowing() != ""
	result.IsOwn = true
	config.Annotate(result)
	if err := p.inspect(result); err != nil {
		return nil, err
	}
	return result, p.AddOldProviders(ctx, result, config)
}

// stage makes the mirror show a configuration, and gives the environment in which the engine sees that.
func (p *Planner) stage(config *source.Config, mode Mode) (env []string, err error) {
	files := config.Edited(source.Copy{WorkingDir: p.workingDir, LiftsConditions: mode == Probing})
	if mode != AsWritten {
		maps.Copy(files, config.Readdressing())
	}
	if blocks := config.ProviderKeys(); blocks != "" {
		files["zz_stablekeys_provider_keys.tf"] = blocks
	}

	// The engine would read a module that has an absolute path where it is, and so without its edits.
	manifest, path := config.Manifest()
	for i, module := range manifest.Modules {
		if filepath.IsAbs(module.Dir) {
			manifest.Modules[i].Dir = p.mirror.pathOf(module.Dir)
			text, _ := json.Marshal(manifest) // It has only strings.
			files[path], err = string(text), errors.Join(err, p.mirror.open(module.Dir))
		}
	}
	if files[path] != "" && filepath.IsAbs(config.DataDir) {
		env = []string{"TF_DATA_DIR=" + p.mirror.pathOf(config.DataDir)}
	}

	placed := map[string]string{}
	for path, text := range files {
		placed[config.Path(path)] = text
	}
	return env, errors.Join(err, p.mirror.show(placed))
}

// inspect notes a plan's secrets, and refuses a plan in which the scratch folder shows, since that is not the user's.
func (p *Planner) inspect(result *plan.Plan) error {
	mark := filepath.Base(p.scratch.Dir)
	for _, o := range result.Objects {
		for _, leaves := range [][]plan.Leaf{o.Before, o.After} {
			for _, leaf := range leaves {
				if leaf.Secret {
					p.secrets[leaf.Text] = true
				}
				if strings.Contains(leaf.Text, mark) {
					return fmt.Errorf("%s takes the path of the folder in which it is planned as its %s, "+
						"so the command's plan in a scratch folder is not the one that you would get.\n"+
						"Build that path in a .tf file, with abspath or path.cwd. "+
						"check can also read a plan of yours with --plan", o.Name, plan.Attribute(leaf.Place))
				}
			}
		}
	}
	return nil
}

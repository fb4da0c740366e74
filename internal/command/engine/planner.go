package engine

import (
	"context"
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
	Config *source.Config
	engine Engine
	flags  []string
	dir    string
	mirror *mirror
	// secrets are the sensitive values of the first plan. A provider's error could quote one.
	secrets []string
}

// Open makes the mirror. The flags are the user's, for each plan.
func (e Engine) Open(flags []string) (*Planner, error) {
	unsuited := []string{"out", "destroy", "refresh-only", "generate-config-out", "detailed-exitcode"}
	for _, flag := range flags {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if strings.HasPrefix(flag, "-") && slices.Contains(unsuited, name) {
			return nil, fmt.Errorf("the plan flag -%s does not suit a plan that is only read. Leave it out", name)
		}
	}
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	p := &Planner{engine: e, flags: flags, dir: dir}
	if p.Config, err = source.Read(dir, e.isOpenTofu()); err != nil {
		return nil, err
	}
	if p.Config.Remote && os.Getenv("TF_FORCE_LOCAL_BACKEND") == "" {
		return nil, errors.New("this configuration has a cloud block or the remote backend, " +
			"and the command does not support remote execution: each trial would start a run.\n" +
			"If the workspace can be planned on this machine, " +
			"set TF_FORCE_LOCAL_BACKEND=1 and give it its variables and credentials. " +
			"check can also read a run's JSON with --plan")
	}
	if p.mirror, err = newMirror(); err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	if err := p.mirror.open(dir); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot make the links of a scratch folder: %w", err), p.Close())
	}
	return p, nil
}

// Close removes the mirror, with any plan file in it.
func (p *Planner) Close() error { return p.mirror.close() }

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

// Plan plans with some files added to the root module. If the engine refuses, the error is a *plan.Refusal.
func (p *Planner) Plan(ctx context.Context, added map[string]string, mode Mode) (result *plan.Plan, err error) {
	// The engine reads a module with an absolute path where it is, so that cannot be edited.
	for _, file := range p.Config.Files {
		if !filepath.IsAbs(file.Path) {
			text := file.Edited(filepath.ToSlash(p.mirror.prefix()), mode == Probing)
			err = errors.Join(err, p.mirror.write(filepath.Join(p.dir, file.Path), text))
		}
	}
	temporary := map[string]string{}
	if mode != AsWritten {
		temporary = p.Config.Readdressing()
	}
	maps.Copy(temporary, added)
	for name, text := range temporary {
		if !filepath.IsAbs(name) {
			err = errors.Join(err, p.mirror.write(filepath.Join(p.dir, name), []byte(text)))
			defer func() { err = errors.Join(err, p.mirror.unlink(filepath.Join(p.dir, name))) }()
		}
	}
	if err != nil {
		return nil, err
	}

	// With -chdir, path.cwd is still the user's folder.
	there, saved := p.mirror.pathOf(p.dir), filepath.Join(p.mirror.dir, "plan")
	defer func() { err = errors.Join(err, os.RemoveAll(saved)) }()
	args := slices.Concat(
		[]string{"-chdir=" + there, "plan", "-refresh=false"},
		p.flags, // A later flag wins.
		[]string{"-lock=false", "-input=false", "-json", "-no-color", "-out=" + saved},
	)
	log, err := p.engine.run(ctx, args...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, p.refusal(log, err, added)
	}
	if result, err = p.engine.Show(ctx, there, saved); err != nil {
		return nil, err
	}
	p.annotate(result, len(added) == 0)
	return result, nil
}

func (p *Planner) annotate(result *plan.Plan, isFirst bool) {
	for _, o := range result.Objects {
		o.Ignored = p.Config.Ignored[o.Address.Block()]
		for _, leaves := range [][]plan.Leaf{o.Before, o.After} {
			for _, leaf := range leaves {
				if isFirst && leaf.Secret && !leaf.Blank && !leaf.Unknown {
					p.secrets = append(p.secrets, leaf.Text)
				}
			}
		}
	}
}

// AddOldProviders reads the raw state, if a plan has more than one configuration of some provider.
func (p *Planner) AddOldProviders(ctx context.Context, first *plan.Plan) error {
	if !first.Aliased {
		return nil
	}
	state, err := p.engine.run(ctx, "-chdir="+p.mirror.pathOf(p.dir), "state", "pull", "-no-color")
	if err != nil {
		return fmt.Errorf("%s state pull failed: %w", p.engine.Name(), err)
	}
	return first.ReadOldProviders(state)
}

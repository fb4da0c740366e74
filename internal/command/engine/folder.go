package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
)

// A Folder is a root module that is initialised, with the engine and the flags that its plans take.
type Folder struct {
	Engine Engine
	Dir    string
	Flags  Flags
	// HasConstants says that the root module has a variable with const = true.
	HasConstants bool
	// state is the raw state, once it has been read.
	state []byte
}

// variables gives the flags that a command other than plan needs. OpenTofu evaluates variables before it reads
// anything, for encryption and for modules' sources. Terraform refuses them, unless it needs some to load the modules.
func (f *Folder) variables(loadsModules bool) Flags {
	if needsSome := loadsModules && f.HasConstants; needsSome || f.Engine.IsOpenTofu {
		return f.Flags.Variables()
	}
	return nil
}

// Show reads a saved plan.
func (f *Folder) Show(ctx context.Context, file string) (*plan.Plan, error) {
	return f.show(ctx, f.Dir, nil, file)
}

func (f *Folder) show(ctx context.Context, dir string, env []string, file string) (*plan.Plan, error) {
	args := slices.Concat([]string{"-chdir=" + dir, "show", "-json", "-no-color"}, f.variables(true), []string{file})
	text, err := f.Engine.run(ctx, env, args...)
	if err != nil {
		return nil, fmt.Errorf("%s show failed: %w", f.Engine.Name, err)
	}
	return plan.Read(text)
}

// CheckReach refuses a state that the command must not ask for.
func (f *Folder) CheckReach(ctx context.Context, config *source.Config) error {
	if config.IsRemote() && os.Getenv("TF_FORCE_LOCAL_BACKEND") == "" {
		return errors.New("this configuration has a cloud block or the remote backend, " +
			"and the command does not support remote execution: each trial would start a run.\n" +
			"If the workspace can be planned on this machine, " +
			"set TF_FORCE_LOCAL_BACKEND=1 and give it its variables and credentials. " +
			"check can also read a run's JSON with --plan")
	}
	if config.Workspace == "default" {
		return nil
	}
	// Some backends create a workspace that a plan asks for, and a plan of an empty state loses nothing.
	args := slices.Concat([]string{"-chdir=" + f.Dir, "workspace", "list", "-no-color"}, f.variables(false))
	listing, err := f.Engine.run(ctx, nil, args...)
	if err != nil {
		return ctx.Err() // The plan meets the same fault, and words it with its cure.
	}
	var names []string
	for line := range strings.Lines(string(listing)) {
		if strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "* ") {
			names = append(names, strings.TrimSpace(line[2:]))
		}
	}
	if slices.Contains(names, config.Workspace) {
		return nil
	}
	return fmt.Errorf("there is no workspace %q, so its plan would start from an empty state. The workspaces are: %s.\n"+
		"Correct TF_WORKSPACE, or make a new one with %s workspace new", config.Workspace, strings.Join(names, ", "), f.Engine.Name)
}

// AddOldProviders reads the raw state, if a plan needs what that says of providers.
func (f *Folder) AddOldProviders(ctx context.Context, p *plan.Plan, config *source.Config) (err error) {
	if !p.NeedsOldProviders() {
		return nil
	}
	if f.state == nil {
		if f.state, err = f.pull(ctx, config); err != nil {
			return err
		}
	}
	return p.ReadOldProviders(f.state)
}

func (f *Folder) pull(ctx context.Context, config *source.Config) ([]byte, error) {
	if path := f.Flags.StatePath(); path != "" {
		text, err := config.Text(path)
		return []byte(text), err
	}
	args := slices.Concat([]string{"-chdir=" + f.Dir, "state", "pull", "-no-color"}, f.variables(true))
	state, err := f.Engine.run(ctx, nil, args...)
	if err != nil {
		return nil, fmt.Errorf("%s state pull failed: %w", f.Engine.Name, err)
	}
	return state, nil
}

package command

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
)

// A savedReader reads saved plans, and finds their source where that is at hand.
type savedReader struct {
	*session
	hasReadStdin bool
	// roots are by the folders that the user knows them by.
	roots map[string]*root
	// scratch and flags are set once an engine is needed.
	scratch *engine.Scratch
	flags   engine.Flags
}

func (r *savedReader) close() error {
	if r.scratch == nil {
		return nil
	}
	return r.scratch.Close()
}

// read gives a plan, and its source or nil.
func (r *savedReader) read(ctx context.Context, name string) (*plan.Plan, *source.Config, error) {
	defer report.Progress("Reading " + name)()
	text, err := r.load(name)
	if err != nil {
		return nil, nil, err
	}
	// A plan lies in the root module that it is of, or else is of the one in which the command runs.
	folders := slices.Compact([]string{filepath.Dir(name), "."})
	p, err := readJSON(text)
	if errors.Is(err, errNeedsEngine) {
		if len(folders) > 1 && !isInitialised(folders[0]) {
			folders = folders[1:]
		}
		p, err = r.show(ctx, folders[0], text)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, folder := range folders {
		if config := r.annotate(ctx, p, folder); config != nil {
			return p, config, nil
		}
	}
	return p, nil, nil
}

func (r *savedReader) load(name string) ([]byte, error) {
	if name != "-" {
		return os.ReadFile(name)
	}
	if r.hasReadStdin {
		return nil, errors.New("standard input holds only one plan. Give the others as files")
	}
	r.hasReadStdin = true
	return io.ReadAll(r.stdin)
}

var errNeedsEngine = errors.New("only an engine can read it")

func readJSON(text []byte) (*plan.Plan, error) {
	if bytes.HasPrefix(text, []byte("PK")) {
		return nil, errNeedsEngine
	}
	// PowerShell saves what a program prints with a byte order mark, or as UTF-16.
	if !bytes.HasPrefix(text, []byte("{")) {
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // What is left of it is refused next.
	}
	p, err := plan.Read(text)
	if errors.Is(err, plan.ErrEncrypted) {
		return nil, errNeedsEngine
	}
	return p, err
}

func isInitialised(dir string) bool {
	_, err := source.Read(dir, true)
	isRoot := err == nil && exists(filepath.Join(dir, source.DataDir()))
	return isRoot || terragrunt.IsUnit(dir)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// show has the engine read a plan. It gets a copy, since the plan may have come through a pipe.
func (r *savedReader) show(ctx context.Context, dir string, text []byte) (*plan.Plan, error) {
	folder, err := r.folder(ctx, dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(r.scratch.Dir, "plan")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return nil, err
	}
	return folder.Show(ctx, path)
}

// annotate adds to a plan what its source and its state say, if it is of the configuration in a folder, and gives that.
// A job that only judges plans may have neither, so what cannot be read is done without.
func (r *savedReader) annotate(ctx context.Context, p *plan.Plan, dir string) *source.Config {
	isUnfetched := terragrunt.IsUnit(dir) && !exists(filepath.Join(dir, terragrunt.CacheFolder))
	if r.roots[dir] == nil && isUnfetched {
		return nil // Terragrunt would have to fetch the source.
	}
	at, err := r.root(ctx, dir)
	if err != nil {
		return nil
	}
	for _, openTofu := range slices.Compact([]bool{p.MayBeOpenTofus, false}) {
		config := at.config(openTofu)
		if config == nil || !config.Describes(p) {
			continue
		}
		config.Annotate(p)
		if p.NeedsOldProviders() {
			if folder, err := r.folder(ctx, dir); err == nil && folder.CheckReach(ctx, config) == nil {
				_ = folder.AddOldProviders(ctx, p, config)
			}
		}
		return config
	}
	return nil
}

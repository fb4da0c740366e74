package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Scratch is a private folder for one run, which holds its plans and its variables.
type Scratch struct {
	Dir  string
	lock *flock.Flock
}

const (
	scratchPattern = "stablekeys-mirror-*"
	lockName       = "lock"
	treeName       = "tree"
)

// NewScratch makes the folder.
func NewScratch() (*Scratch, error) {
	sweep()
	dir, err := os.MkdirTemp("", scratchPattern)
	if err == nil {
		// The engine sees the folder by its true path.
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	s := scratchAt(dir)
	if err = s.lock.Lock(); err == nil {
		err = os.Mkdir(filepath.Join(dir, treeName), 0o700)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot make a scratch folder: %w", err), s.Close())
	}
	return s, nil
}

func scratchAt(dir string) *Scratch { return &Scratch{dir, flock.New(filepath.Join(dir, lockName))} }

// sweep removes the folders of runs that were killed, since a plan file in one holds the state. A folder gets its
// tree only once it is locked, and stays locked for as long as its process lives.
func sweep() {
	trees, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPattern, treeName)) // The pattern is sound.
	for _, tree := range trees {
		dead := scratchAt(filepath.Dir(tree))
		if free, _ := dead.lock.TryLock(); free {
			_ = dead.Close() // Another run may be sweeping it too.
		}
	}
}

// Close removes the folder.
func (s *Scratch) Close() error { return errors.Join(s.lock.Close(), os.RemoveAll(s.Dir)) }

// Keep gives the flags with a copy of each variable file that can be read only once.
func (s *Scratch) Keep(flags Flags) (Flags, error) { return flags.lasting(s.Dir) }

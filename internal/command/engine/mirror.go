package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// A mirror is a private stand-in for the file system, made of links. Only the folders on the way to a file that it
// replaces are real, so a path such as "../modules/vpc" leads where it does for the user.
type mirror struct {
	dir  string
	lock *flock.Flock
	// real has the user's folders that are real folders here.
	real map[string]bool
}

const (
	mirrorPattern = "stablekeys-mirror-*"
	lockName      = "lock"
	treeName      = "tree"
)

func newMirror() (*mirror, error) {
	sweep()
	dir, err := os.MkdirTemp("", mirrorPattern)
	if err != nil {
		return nil, err
	}
	// The engine sees the folder by its true path, which is the prefix to take off what abspath gives.
	if dir, err = filepath.EvalSymlinks(dir); err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	m := &mirror{dir: dir, lock: flock.New(filepath.Join(dir, lockName)), real: map[string]bool{}}
	if err := m.lock.Lock(); err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
}

// sweep removes the mirrors of runs that were killed, since a plan file in one holds the state. A mirror gets its
// tree only once it is locked, and stays locked for as long as its process lives.
func sweep() {
	trees, _ := filepath.Glob(filepath.Join(os.TempDir(), mirrorPattern, treeName)) // The pattern is sound.
	for _, tree := range trees {
		dead := &mirror{dir: filepath.Dir(tree), lock: flock.New(filepath.Join(filepath.Dir(tree), lockName))}
		if free, _ := dead.lock.TryLock(); free {
			_ = dead.close() // Another run may be sweeping it too.
		}
	}
}

func (m *mirror) close() error { return errors.Join(m.lock.Close(), os.RemoveAll(m.dir)) }

// prefix is what the mirror puts before each of the user's paths.
func (m *mirror) prefix() string { return filepath.Join(m.dir, treeName) }

// pathOf gives the place in the mirror of an absolute path.
func (m *mirror) pathOf(path string) string {
	return filepath.Join(m.prefix(), strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// open makes one of the user's folders a real folder of links in the mirror, and so each folder above it.
func (m *mirror) open(folder string) error {
	if m.real[folder] {
		return nil
	}
	if parent := filepath.Dir(folder); parent != folder {
		if err := m.open(parent); err != nil {
			return err
		}
	}
	if err := m.unlink(folder); err != nil {
		return err
	}
	if err := os.Mkdir(m.pathOf(folder), 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(folder) // The user may pass through a folder that they cannot list.
	for _, entry := range entries {
		target := filepath.Join(folder, entry.Name())
		if err := os.Symlink(target, m.pathOf(target)); err != nil {
			return err
		}
	}
	m.real[folder] = true
	return nil
}

// write puts a file in the mirror, in place of any link. It never writes through one.
func (m *mirror) write(path string, text []byte) error {
	if err := m.open(filepath.Dir(path)); err != nil {
		return err
	}
	if err := m.unlink(path); err != nil {
		return err
	}
	return os.WriteFile(m.pathOf(path), text, 0o600)
}

// unlink takes a file or a link out of a folder that is open.
func (m *mirror) unlink(path string) error {
	if err := os.Remove(m.pathOf(path)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

package engine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mirror is a private stand-in for the file system, made of links. Only the folders on the way to a file that it
// replaces are real, so a path such as "../modules/vpc" leads where it does for the user.
type mirror struct {
	// prefix is what the mirror puts before each of the user's paths.
	prefix string
	// real has the user's folders that are real folders here.
	real map[string]bool
	// replaced has the paths of the files that stand in place of the user's.
	replaced []string
}

// pathOf gives the place in the mirror of an absolute path.
func (m *mirror) pathOf(path string) string {
	return filepath.Join(m.prefix, strings.TrimPrefix(path, filepath.VolumeName(path)))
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

// show makes these files, by their paths, the only ones whose text is not the user's. It never writes through a link.
func (m *mirror) show(files map[string]string) error {
	var errs []error
	for _, path := range m.replaced {
		errs = append(errs, m.unlink(path))
		if _, err := os.Lstat(path); err == nil {
			errs = append(errs, os.Symlink(path, m.pathOf(path)))
		}
	}
	m.replaced = nil
	for path, text := range files {
		if err := m.write(path, []byte(text)); err != nil {
			return err
		}
		m.replaced = append(m.replaced, path)
	}
	return errors.Join(errs...)
}

func (m *mirror) write(path string, text []byte) error {
	if err := m.open(filepath.Dir(path)); err != nil {
		return err
	}
	if err := m.unlink(path); err != nil {
		return err
	}
	return os.WriteFile(m.pathOf(path), text, 0o600)
}

// shield gives the mirror its own copy of each archive in a folder, so that a plan writes its archives there.
func (m *mirror) shield(folder string) error {
	errs := []error{m.open(folder)}
	entries, _ := os.ReadDir(folder) // The plan makes a folder that is not there.
	for _, entry := range entries {
		if !slices.Contains([]string{".zip", ".gz", ".tgz", ".jar"}, filepath.Ext(entry.Name())) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if text, err := os.ReadFile(path); err == nil {
			errs = append(errs, m.write(path, text))
		}
	}
	return errors.Join(errs...)
}

// unlink takes a file or a link out of a folder that is open.
func (m *mirror) unlink(path string) error {
	if err := os.Remove(m.pathOf(path)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

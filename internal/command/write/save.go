package write

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Save writes every file, or else leaves each as it was. It writes them all beside their places before it puts one in
// place, so that a full disk cuts none of the user's short.
func Save(files []File) (err error) {
	// made has the folders and the drafts that are new, each after the folder that holds it.
	var made []string
	defer func() {
		if err == nil {
			return
		}
		for _, path := range slices.Backward(made) {
			_ = os.Remove(path) // The error that led here is the one to report.
		}
		err = fmt.Errorf("cannot write the blocks: %w", err)
	}()

	targets, drafts := make([]string, len(files)), make([]string, len(files))
	for i, file := range files {
		// A file that is a link stays one.
		if targets[i], err = filepath.EvalSymlinks(file.Path); err != nil {
			targets[i] = file.Path
		}
		folder := filepath.Dir(targets[i])
		made = append(made, missingFolders(folder)...)
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		// The engine loads no file whose name starts with a dot.
		drafts[i] = filepath.Join(folder, ".stablekeys-"+rand.Text())
		made = append(made, drafts[i])
		if err := file.draft(drafts[i]); err != nil {
			return fmt.Errorf("%s: %w", file.Path, cause(err))
		}
	}
	for i := range files {
		if err := os.Rename(drafts[i], targets[i]); err != nil {
			return err
		}
	}
	return nil
}

// cause takes the name of a draft out of an error.
func cause(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}

func missingFolders(folder string) []string {
	if _, err := os.Stat(folder); !errors.Is(err, os.ErrNotExist) || folder == filepath.Dir(folder) {
		return nil
	}
	return append(missingFolders(filepath.Dir(folder)), folder)
}

// draft writes the file's text at another path, with the file's permissions.
func (f File) draft(path string) error {
	now, err := os.ReadFile(f.Path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if string(now) != f.Was {
		return errors.New("it has changed while the command ran. Run the command again")
	}
	old, err := os.Stat(f.Path)
	exists := err == nil
	if exists && old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	draft, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = draft.WriteString(f.Text)
	if exists {
		err = errors.Join(err, draft.Chmod(old.Mode().Perm()))
	}
	return errors.Join(err, draft.Sync(), draft.Close())
}

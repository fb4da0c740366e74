package write

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
)

// ReadOut gives the text of the file that --out names, which an earlier run has written if there is any. The state
// file would otherwise be written in the folder home.
func ReadOut(path, home string, config *source.Config) (string, error) {
	folders := []string{home}
	for _, m := range config.Modules {
		folders = append(folders, config.Path(m.Folder))
	}
	for _, folder := range folders {
		if isSameFile(folder, filepath.Dir(path)) {
			return "", errors.New("the engine loads that folder, so the file would be in every state's plan. " +
				"Name a file in another, such as moves/production.tf")
		}
	}
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", cause(err)
	}
	if len(text) > 0 && !strings.HasPrefix(string(text), signature) {
		return "", errors.New("the command has not written that file, and leaves it alone. Name another")
	}
	inPlace, err := config.Text(config.Visible(StateFile))
	if isAnother := inPlace != "" && inPlace != string(text); err == nil && isAnother {
		err = fmt.Errorf("there is a %s already, which a copy of that file would overwrite. Move it there, or delete it", StateFile)
	}
	return string(text), err
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

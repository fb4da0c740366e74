package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// Flags are those of a plan, each as one word with one hyphen: -var-file=production.tfvars.
type Flags []string

var (
	// takeValues may have their value in the next word.
	takeValues = []string{
		"-var", "-var-file", "-target", "-target-file", "-exclude", "-exclude-file", "-replace", "-state", "-state-out", "-backup",
		"-lock-timeout", "-parallelism", "-out", "-generate-config-out", "-json-into", "-deprecation",
	}
	// ofOutput say what becomes of a plan, and change nothing in it.
	ofOutput = []string{"-out", "-generate-config-out", "-json-into", "-detailed-exitcode"}
	// ofMode make a plan that says nothing of keys.
	ofMode = []string{"-destroy", "-refresh-only"}
)

// ParseFlags reads the words that the user has given for the plan.
func ParseFlags(words []string) (Flags, error) {
	flags := join(words)
	return flags, flags.refuse(slices.Concat(ofOutput, ofMode), "")
}

// Inherit reads flags that were set for the user's own plans, in a place such as an environment variable.
func Inherit(words []string, place string) (Flags, error) {
	flags := slices.DeleteFunc(join(words), func(flag string) bool { return slices.Contains(ofOutput, nameOf(flag)) })
	return flags, flags.refuse(ofMode, " in "+place)
}

// WithEnvironment puts before the flags those that the engine would take from the environment.
func (f Flags) WithEnvironment() (Flags, error) {
	for _, variable := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan"} {
		words, err := shellwords.Parse(os.Getenv(variable))
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read as a command line: %w", variable, err)
		}
		inherited, err := Inherit(words, variable)
		if err != nil {
			return nil, err
		}
		f = slices.Concat(inherited, f)
	}
	return f, nil
}

func join(words []string) Flags {
	var flags Flags
	for i := 0; i < len(words); i++ {
		flag := words[i]
		if strings.HasPrefix(flag, "--") {
			flag = flag[1:]
		}
		if slices.Contains(takeValues, flag) && i+1 < len(words) {
			i++
			flag += "=" + words[i]
		}
		flags = append(flags, flag)
	}
	return flags
}

func nameOf(flag string) string {
	name, _, _ := strings.Cut(flag, "=")
	return name
}

func (f Flags) refuse(names []string, where string) error {
	for _, flag := range f.only(names...) {
		if !strings.HasSuffix(flag, "=false") {
			return fmt.Errorf("the plan flag %s%s does not suit a plan that is only read. Leave it out", nameOf(flag), where)
		}
	}
	return nil
}

func (f Flags) only(names ...string) Flags {
	return slices.DeleteFunc(slices.Clone(f), func(flag string) bool { return !slices.Contains(names, nameOf(flag)) })
}

// Variables gives the flags that set variables.
func (f Flags) Variables() Flags { return f.only("-var", "-var-file") }

// Absolute gives the flags with the variable files named in a way that holds in any folder.
func (f Flags) Absolute() Flags {
	flags := slices.Clone(f)
	for i, flag := range flags {
		if path, isFile := strings.CutPrefix(flag, "-var-file="); isFile {
			path, _ = filepath.Abs(path) // Without a current folder, nothing else works either.
			flags[i] = "-var-file=" + path
		}
	}
	return flags
}

// StatePath gives the file that -state names, if any.
func (f Flags) StatePath() (path string) {
	for _, flag := range f.only("-state") {
		path = strings.TrimPrefix(flag, "-state=")
	}
	return path
}

// Narrowing gives the name of a flag that keeps the plan to a part of the configuration, if there is one.
func (f Flags) Narrowing() string {
	for _, flag := range f.only("-target", "-target-file", "-exclude", "-exclude-file") {
		return nameOf(flag)
	}
	return ""
}

// IsLastingFile reports whether a flag is a -var-file that can be read again, as one from <(…) cannot.
func IsLastingFile(flag string) bool {
	path, isFile := strings.CutPrefix(flag, "-var-file=")
	if !isFile || strings.HasPrefix(path, "/dev/") {
		return false
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular() // The engine reports a file that is missing.
}

// lasting gives the flags with a copy, in a folder, of each variable file that can be read only once.
func (f Flags) lasting(folder string) (Flags, error) {
	flags := slices.Clone(f)
	for i, flag := range flags {
		path, isFile := strings.CutPrefix(flag, "-var-file=")
		if !isFile || IsLastingFile(flag) {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the plan's -var-file: %w", err)
		}
		// The engine tells JSON by the end of the name.
		kept := filepath.Join(folder, fmt.Sprintf("variables-%d-%s", i, filepath.Base(path)))
		if err := os.WriteFile(kept, text, 0o600); err != nil {
			return nil, err
		}
		flags[i] = "-var-file=" + kept
	}
	return flags, nil
}

// Package engine sets up Terraform or OpenTofu for tests and benchmarks, so that it uses a freshly built
// provider and never looks for a registry.
package engine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Module is the import path of the provider's main package.
const Module = "github.com/stablekeys/terraform-provider-stablekeys"

// Source is the provider's address, less the registry's host.
const Source = "stablekeys/stablekeys"

// Versions is the block that makes a configuration use the provider.
const Versions = `terraform {
  required_providers {
    stablekeys = { source = "` + Source + `" }
  }
}
`

// Find gives the program that $ENGINE names, or else terraform or tofu on the PATH.
func Find() (string, error) {
	names := []string{"terraform", "tofu"}
	if name := os.Getenv("ENGINE"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("found no %v: install Terraform or OpenTofu, or set ENGINE to one", names)
}

// Install builds a main package as the provider, as a release builds it, into a mirror in dir. It gives the
// environment in which an engine uses that mirror and nothing else.
func Install(ctx context.Context, dir, mainPackage string) (map[string]string, error) {
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", Program(dir), mainPackage)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building %s: %w\n%s", mainPackage, err, output)
	}
	if err := Add(dir, Source, Program(dir)); err != nil {
		return nil, err
	}
	return Mirror(dir)
}

// Mirror gives the environment in which an engine uses the mirror in dir and nothing else.
func Mirror(dir string) (map[string]string, error) {
	config := filepath.Join(dir, "cli.tfrc")
	text := fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror { path = %q }\n}\n", filepath.Join(dir, "mirror"))
	return map[string]string{"TF_CLI_CONFIG_FILE": config, "CHECKPOINT_DISABLE": "1"}, os.WriteFile(config, text, 0o600)
}

// Program gives the path of the program that Install builds in dir.
func Program(dir string) string { return filepath.Join(dir, "terraform-provider-stablekeys_v0.1.0") }

// Add links a provider's program into the mirror in dir, under this source address in both engines' registries.
// The program's name ends in its version, as in terraform-provider-aws_v6.46.0.
func Add(dir, source, program string) error {
	name := filepath.Base(program)
	_, version, ok := strings.Cut(name, "_v")
	if !ok {
		return fmt.Errorf("%q is not the path of a provider's program with a version in its name", program)
	}
	for _, host := range []string{"registry.terraform.io", "registry.opentofu.org"} {
		folder := filepath.Join(dir, "mirror", host, source, version, runtime.GOOS+"_"+runtime.GOARCH)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return err
		}
		if err := os.Symlink(program, filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// Package engine sets up Terraform or OpenTofu for tests and benchmarks, so that it uses a freshly built
// provider and never looks for a registry.
package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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
	mirror, config := filepath.Join(dir, "mirror"), filepath.Join(dir, "cli.tfrc")
	binary := filepath.Join(mirror, "registry.terraform.io", Source, "0.1.0", runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-stablekeys_v0.1.0")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, mainPackage)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building %s: %w\n%s", mainPackage, err, output)
	}
	return map[string]string{"TF_CLI_CONFIG_FILE": config, "CHECKPOINT_DISABLE": "1"}, errors.Join(
		os.CopyFS(filepath.Join(mirror, "registry.opentofu.org"), os.DirFS(filepath.Join(mirror, "registry.terraform.io"))),
		os.WriteFile(config, fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror { path = %q }\n}\n", mirror), 0o600),
	)
}

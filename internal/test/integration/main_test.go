//go:build real

// Package integration runs the examples that use real providers, against servers that it starts on loopback.
// make test-real installs what it needs, and runs it.
package integration

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

var (
	enginePath string
	// commandPath is the provider's program, which is also the command.
	commandPath string
	// engineEnv makes the engine take every provider from a local mirror.
	engineEnv map[string]string
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	dir, err := os.MkdirTemp("", "stablekeys")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := errors.Join(
		engine.Add(dir, "hashicorp/aws", os.Getenv("AWS_PROVIDER")),
		engine.Add(dir, "hashicorp/random", os.Getenv("RANDOM_PROVIDER")),
		engine.Add(dir, "cyrilgdn/postgresql", os.Getenv("POSTGRESQL_PROVIDER")),
	); err != nil {
		return fmt.Errorf("run these tests with make test-real: %w", err)
	}
	if enginePath, err = engine.Find(); err != nil {
		return err
	}
	if engineEnv, err = engine.Install(context.Background(), dir, engine.Module); err != nil {
		return err
	}
	commandPath = engine.Program(dir)
	m.Run()
	return nil
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

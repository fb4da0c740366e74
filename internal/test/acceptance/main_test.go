package acceptance

import (
	"context"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
)

var (
	enginePath    string
	engineVersion *version.Version
	isOpenTofu    bool
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	var err error
	if enginePath, err = engine.Find(); err != nil {
		return err
	}
	isOpenTofu = strings.Contains(filepath.Base(enginePath), "tofu")
	dir, err := os.MkdirTemp("", "stablekeys")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	env, err := engine.Install(context.Background(), dir, engine.Module)
	if err != nil {
		return err
	}
	// Without these, terraform-plugin-testing would download an engine, and attach under another address.
	env["TF_ACC_TERRAFORM_PATH"], env["TF_ACC_PROVIDER_NAMESPACE"] = enginePath, path.Dir(engine.Source)
	if isOpenTofu {
		env["TF_ACC_PROVIDER_HOST"] = "registry.opentofu.org"
	}
	for name, value := range env {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	tf, err := tfexec.NewTerraform(dir, enginePath)
	if err != nil {
		return err
	}
	if engineVersion, _, err = tf.Version(context.Background(), false); err != nil {
		return err
	}
	m.Run()
	return nil
}

func hasFunctions() bool {
	return engineVersion.GreaterThanOrEqual(version.Must(version.NewVersion("1.8")))
}

// needs skips a test whose configuration calls a function, on an engine that has none.
func needs(t *testing.T, config string) {
	t.Helper()
	if strings.Contains(config, "provider::") && !hasFunctions() {
		t.Skipf("version %s has no provider functions", engineVersion)
	}
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

//go:build compat

package properties

import (
	"encoding/gob"
	"errors"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// A request is one call, as a function or as a data source.
type request struct {
	Function   *tfprotov6.CallFunctionRequest
	DataSource *tfprotov6.ReadDataSourceRequest
}

// A reply is a function's result or a data source's state, or else an error.
type reply struct {
	Encoded []byte
	Error   string
}

// startRelease builds a commit from the repository's history, and runs its server until the test ends.
func startRelease(t *testing.T, commit string) func(request) reply {
	dir := t.TempDir()
	const script = `git -C ../../.. archive "$1" | tar -x -C "$2" && cp -R testdata/release "$2" && cd "$2" && go build -trimpath -o server ./release`
	if output, err := exec.CommandContext(t.Context(), "sh", "-c", script, "sh", commit, dir).CombinedOutput(); err != nil {
		t.Fatalf("building %s, which needs the repository's full history: %v\n%s", commit, err, output)
	}
	server := exec.CommandContext(t.Context(), filepath.Join(dir, "server"))
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test's context has killed it.
	requests, replies := gob.NewEncoder(in), gob.NewDecoder(out)
	return func(r request) (got reply) {
		err := requests.Encode(r)
		if err == nil {
			err = replies.Decode(&got)
		}
		if err != nil {
			panic(err)
		}
		return got
	}
}

// startCurrent gives today's server in the same form.
func startCurrent(t *testing.T) func(request) reply {
	server := provider.New("test")
	return func(r request) (got reply) {
		var err error
		if r.Function != nil {
			got.Encoded, err = workload.Invoke(t.Context(), server, r.Function)
		} else {
			got.Encoded, err = workload.Read(t.Context(), server, r.DataSource)
		}
		if err != nil {
			got.Error = err.Error()
		}
		return got
	}
}

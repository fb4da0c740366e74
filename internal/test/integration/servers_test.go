//go:build real

package integration

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const loopback = "127.0.0.1"

// startMoto starts a stand-in for AWS that lasts as long as the test, and gives its URL.
func startMoto(t *testing.T) string {
	t.Helper()
	port := freePort(t)
	server := exec.CommandContext(t.Context(), "moto_server", "-H", loopback, "-p", port)
	// The provider is told not to ask for its account's id. If moto had one, its groups would seem another account's.
	server.Env = append(os.Environ(), "MOTO_ACCOUNT_ID=")
	serve(t, server, func() error {
		connection, err := net.Dial("tcp", net.JoinHostPort(loopback, port))
		if err != nil {
			return err
		}
		return connection.Close()
	})
	return "http://" + net.JoinHostPort(loopback, port)
}

// onMoto starts moto, and gives the environment that sends a configuration's requests there.
func onMoto(t *testing.T) map[string]string {
	t.Helper()
	moto := startMoto(t)
	return map[string]string{"TF_VAR_endpoint": moto, "AWS_ENDPOINT_URL": moto, "AWS_EC2_METADATA_DISABLED": "true"}
}

// A database is a PostgreSQL server that trusts every user.
type database struct {
	t    *testing.T
	port string
}

// startPostgreSQL starts an empty server that lasts as long as the test.
func startPostgreSQL(t *testing.T) database {
	t.Helper()
	data, err := os.MkdirTemp("", "postgresql") //nolint:usetesting // Only its owner may enter the parent of t.TempDir.
	ok(t, err)
	t.Cleanup(func() { ok(t, os.RemoveAll(data)) })

	// PostgreSQL refuses to run as root.
	var process syscall.SysProcAttr
	if os.Geteuid() == 0 {
		const nobody = 65534
		process.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		ok(t, os.Chown(data, nobody, nobody))
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), name, append(args, "-D", data)...)
		cmd.Dir, cmd.SysProcAttr = data, &process
		return cmd
	}
	if output, err := command("initdb", "--auth=trust", "--username=postgres", "--no-locale", "--no-sync").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	db := database{t, freePort(t)}
	serve(t, command("postgres", "-h", loopback, "-p", db.port, "-k", data), func() error {
		_, err := db.try("postgres", "select 1")
		return err
	})
	return db
}

// try runs SQL as a user, and gives its rows or its error as psql prints them.
func (db database) try(user, sql string) (string, error) {
	output, err := exec.CommandContext(db.t.Context(), "psql", "--no-psqlrc", "--no-align", "--tuples-only",
		"-h", loopback, "-p", db.port, "-d", "postgres", "-U", user, "-c", sql).CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

// run runs SQL as the superuser, and gives its rows.
func (db database) run(sql string) string {
	db.t.Helper()
	rows, err := db.try("postgres", sql)
	if err != nil {
		db.t.Fatalf("%s: %v\n%s", sql, err, rows)
	}
	return rows
}

// serve starts a server, waits until it answers, and stops it when the test ends.
func serve(t *testing.T, server *exec.Cmd, ping func() error) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	ok(t, err)
	server.Stdout, server.Stderr = log, log
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	server.WaitDelay = time.Minute
	ok(t, server.Start())
	exited := make(chan struct{})
	go func() {
		// A server that is interrupted ends with an error.
		_ = server.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		<-exited
		ok(t, log.Close())
	})

	for ping() != nil {
		select {
		case <-exited:
			t.Fatalf("%s did not start:\n%s", server, read(t, log.Name()))
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", loopback+":0")
	ok(t, err)
	ok(t, listener.Close())
	_, port, err := net.SplitHostPort(listener.Addr().String())
	ok(t, err)
	return port
}

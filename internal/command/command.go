// Package command is stablekeys moves and stablekeys check: the provider's program when a person runs it.
//
// Its packages keep the jobs apart. source and plan read, engine plans, migrate and judge decide, layout, guard and
// write make the files, and report gives the outcome.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

// The exit statuses.
const (
	settled = iota
	failed
	needsUser
)

// A session is one run of the command.
type session struct {
	version        string
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	save           func([]write.File) error
	// unit is set where Terragrunt has started the process.
	unit *inUnit

	// These are the options that both subcommands have.
	engine    string
	asJSON    bool
	planFlags engine.Flags

	status int
}

// Run runs the command in the current folder, and gives its exit status.
func Run(version string, args []string) int {
	// The scratch folder holds the state, so every way of ending that can be caught must reach its removal.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	s := &session{version: version, args: args, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, save: write.Save}
	if terragrunt.IsStandIn() {
		return s.standIn(ctx)
	}
	return s.run(ctx)
}

func (s *session) run(ctx context.Context) int {
	root := &cobra.Command{
		Use:   "stablekeys",
		Short: "Take live resources to stable keys, and guard them in CI",
		Long: "stablekeys takes live resources to stable keys with nothing destroyed, and guards them in CI.\n" +
			"Run it in an initialised root module, or in a Terragrunt unit. It only plans: it never applies,\n" +
			"locks or writes state.\n\n" +
			"Exit status: 0 nothing is left to settle, 1 an error, 2 something needs you.",
		Example:           "  stablekeys moves --rename shop=store\n  stablekeys check -- -var-file=production.tfvars",
		Version:           s.version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. Flags for the plan go after two hyphens, as in: "+
			"-- -var-file=production.tfvars\nSee %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newMoves(s), newCheck(s))
	root.SetArgs(s.args)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	return s.end(root.ExecuteContext(ctx))
}

// end prints the error with which a run has ended, if there is one, and gives the exit status.
func (s *session) end(err error) int {
	switch {
	case err == nil:
		return s.status
	case errors.Is(err, context.Canceled):
		_, _ = fmt.Fprintln(s.stderr, "Interrupted. Nothing was written.")
	default:
		_, _ = fmt.Fprintf(s.stderr, "Error: %s\n", sentence(err.Error()))
	}
	return failed
}

// subcommand gives a subcommand the shared options, and its work.
func (s *session) subcommand(cmd *cobra.Command, work func(context.Context) error) *cobra.Command {
	cmd.DisableFlagsInUseLine = true
	cmd.Flags().StringVar(&s.engine, "engine", "", "plan with the program at this `PATH` (default: terraform or tofu)")
	cmd.Flags().BoolVar(&s.asJSON, "json", false, "print JSON, for tools")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
			return fmt.Errorf("%s takes no argument such as %q. It runs in the current folder, "+
				"and flags for the plan go after two hyphens", cmd.Name(), args[0])
		}
		if s.planFlags, err = engine.ParseFlags(args); err != nil {
			return err
		}
		return work(cmd.Context())
	}
	return cmd
}

// withPlanner does some work with a planner of the current folder. In a Terragrunt unit, another process does it.
func (s *session) withPlanner(ctx context.Context, work func(*engine.Planner) error) error {
	if s.unit == nil && terragrunt.IsUnit(".") {
		return s.throughTerragrunt(ctx)
	}
	e, flags, err := s.engineAndFlags()
	if err != nil {
		return err
	}
	if flags, err = flags.WithEnvironment(); err != nil {
		return err
	}
	planner, err := e.Open(ctx, flags)
	if err != nil {
		return err
	}
	return errors.Join(work(planner), planner.Close())
}

func (s *session) engineAndFlags() (engine.Engine, engine.Flags, error) {
	if s.unit != nil {
		flags, err := engine.Inherit(s.unit.planWords, "Terragrunt's extra_arguments")
		return s.unit.Engine, flags, err
	}
	e, err := engine.Find(s.engine, ".")
	return e, s.planFlags, err
}

// print prints a report, and sets the exit status.
func (s *session) print(outcome report.Report, format report.Format) error {
	if outcome.NeedsUser() {
		s.status = needsUser
	}
	if s.asJSON {
		format = report.JSON
	}
	return report.Print(s.stdout, outcome, format)
}

// sentence ends a message with a full stop, unless it ends in something to type.
func sentence(message string) string {
	message = strings.TrimSpace(message)
	last := message[strings.LastIndex(message, " ")+1:]
	if strings.ContainsAny(last, ".?=") || strings.HasPrefix(last, "-") {
		return message
	}
	return message + "."
}

// Package command is stablekeys moves and stablekeys check: the provider's program when a person runs it.
//
// Its packages keep the jobs apart. source and plan read, engine plans, match and check are pure, and write and
// report give the outcome.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/report"
)

// The exit statuses.
const (
	settled = iota
	failed
	needsUser
)

// options are those that both subcommands have.
type options struct {
	engine    string
	asJSON    bool
	planFlags engine.Flags
}

// An action is the work of a subcommand.
type action func(context.Context, options) (report.Report, error)

// Run runs the command in the current folder, and gives its exit status.
func Run(version string, args []string) int {
	// The scratch folder holds the state, so every way of ending that can be caught must reach its removal.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	status := settled
	root := &cobra.Command{
		Use:   "stablekeys",
		Short: "Take live resources to stable keys, and guard them in CI",
		Long: "stablekeys takes live resources to stable keys with nothing destroyed, and guards them in CI.\n" +
			"Run it in an initialised root module. It only plans: it never applies, locks or writes state.\n\n" +
			"Exit status: 0 nothing is left to settle, 1 an error, 2 something needs you.",
		Example:           "  stablekeys moves --rename shop=store\n  stablekeys check -- -var-file=production.tfvars",
		Version:           version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. Flags for the plan go after two hyphens, as in: "+
			"-- -var-file=production.tfvars\nSee %s --help", err, cmd.CommandPath())
	})
	for _, subcommand := range []func() (*cobra.Command, action){newMoves, newCheck} {
		cmd, act := subcommand()
		root.AddCommand(withAction(cmd, act, &status))
	}
	root.SetArgs(args)

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return status
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "Interrupted. Nothing was written.")
	default:
		fmt.Fprintf(os.Stderr, "Error: %s\n", sentence(err.Error()))
	}
	return failed
}

// withAction gives a subcommand the shared options, and has it print its report and set the status.
func withAction(cmd *cobra.Command, act action, status *int) *cobra.Command {
	var o options
	cmd.DisableFlagsInUseLine = true
	cmd.Flags().StringVar(&o.engine, "engine", "", "plan with the program at this `PATH` (default: terraform or tofu)")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print JSON, for tools")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
			return fmt.Errorf("%s takes no argument such as %q. It runs in the current folder, "+
				"and flags for the plan go after two hyphens", cmd.Name(), args[0])
		}
		flags, err := engine.ParseFlags(args)
		if err != nil {
			return err
		}
		o.planFlags = flags
		outcome, err := act(cmd.Context(), o)
		if err != nil {
			return err
		}
		if outcome.NeedsUser() {
			*status = needsUser
		}
		return report.Print(cmd.OutOrStdout(), outcome, o.asJSON)
	}
	return cmd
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

// open starts to plan the current folder.
func (o options) open(ctx context.Context) (*engine.Planner, error) {
	e, err := engine.Find(o.engine, ".")
	if err != nil {
		return nil, err
	}
	flags, err := o.planFlags.WithEnvironment()
	if err != nil {
		return nil, err
	}
	return e.Open(ctx, flags)
}

// Command terraform-provider-stablekeys is the provider's plugin when Terraform or OpenTofu starts it, and the
// command stablekeys when a person does.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/terragrunt"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
)

const address = "registry.terraform.io/stablekeys/stablekeys"

// version is set by the linker.
var version = "dev"

func main() {
	args := os.Args[1:]
	isOnly := func(flag string) bool { return slices.Equal(args, []string{flag}) }
	switch {
	case len(args) == 0 && os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "":
		serve()
	case isOnly("-debug"), isOnly("--debug"):
		// It waits for an engine to attach, for use with a debugger.
		serve(tf6server.WithManagedDebug())
	case isOnly("-version") && !terragrunt.IsStandIn():
		fmt.Println(version)
	default:
		os.Exit(command.Run(version, args))
	}
}

func serve(options ...tf6server.ServeOpt) {
	provider.TuneProcess()
	if err := tf6server.Serve(address, func() tfprotov6.ProviderServer { return provider.New(version) }, options...); err != nil {
		log.Fatal(err)
	}
}

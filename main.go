// Command terraform-provider-stablekeys is the provider's plugin. Terraform or OpenTofu starts it.
package main

import (
	"flag"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
)

const address = "registry.terraform.io/stablekeys/stablekeys"

// version is set by the linker.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "wait for an engine to attach, for use with a debugger")
	showVersion := flag.Bool("version", false, "print the version and exit")
	flag.Parse()
	if *showVersion {
		fmt.Println(version)
		return
	}

	provider.TuneProcess()
	var options []tf6server.ServeOpt
	if *debug {
		options = append(options, tf6server.WithManagedDebug())
	}
	if err := tf6server.Serve(address, func() tfprotov6.ProviderServer { return provider.New(version) }, options...); err != nil {
		log.Fatal(err)
	}
}

// Command release is built inside the source of a released version. It answers each function call on its
// standard input with that version's server.
package main

import (
	"context"
	"encoding/gob"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
)

func main() {
	server, requests, responses := provider.New("release"), gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var request tfprotov6.CallFunctionRequest
		if requests.Decode(&request) != nil {
			return
		}
		response, err := server.CallFunction(context.Background(), &request)
		if err == nil {
			err = responses.Encode(response)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

// Command release is built inside the source of a released version. It answers each request on its standard
// input with that version's server.
package main

import (
	"context"
	"encoding/gob"
	"errors"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

func main() {
	server, requests, replies := provider.New("release"), gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var request struct {
			Function   *tfprotov6.CallFunctionRequest
			DataSource *tfprotov6.ReadDataSourceRequest
		}
		if requests.Decode(&request) != nil {
			return
		}
		var reply struct {
			Encoded []byte
			Error   string
		}
		var err error
		if request.Function != nil {
			reply.Encoded, err = workload.Invoke(context.Background(), server, request.Function)
		} else {
			reply.Encoded, err = read(server, request.DataSource)
		}
		if err != nil {
			reply.Error = err.Error()
		}
		if err := replies.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}

// read gives a data source's state, whatever it warns of.
func read(server tfprotov6.DataSourceServer, request *tfprotov6.ReadDataSourceRequest) ([]byte, error) {
	response, err := server.ReadDataSource(context.Background(), request)
	if err != nil {
		return nil, err
	}
	if response.State == nil {
		return nil, errors.New(response.Diagnostics[0].Detail)
	}
	return response.State.MsgPack, nil
}

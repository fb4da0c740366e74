// Package provider serves the operations and the allocators to the engine, over plugin protocol 6.
//
// The resources are on terraform-plugin-framework. Functions and data sources are served directly on
// terraform-plugin-go, from the catalogue: the framework's value types drop an unknown's refinements, and
// it compares sets in quadratic time.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

const typeName = "stablekeys"

type server struct {
	// ProviderServer is the framework's, and answers all that is not about an operation of the catalogue.
	tfprotov6.ProviderServer
	functions   map[string]*ops.Operation
	dataSources map[string]*ops.Operation
}

// New makes the provider's server.
func New(version string) tfprotov6.ProviderServer {
	return newServer(frameworkProvider{version}, ops.Catalogue())
}

func newServer(framework provider.Provider, catalogue []*ops.Operation) *server {
	s := &server{
		ProviderServer: providerserver.NewProtocol6(framework)(),
		functions:      map[string]*ops.Operation{},
		dataSources:    map[string]*ops.Operation{},
	}
	for _, op := range catalogue {
		s.functions[op.Name] = op
		if op.Keyed() {
			s.dataSources[typeName+"_"+op.Name] = op.AsDataSource()
		}
	}
	return s
}

func (s *server) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	resp, err := s.ProviderServer.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	for name := range s.functions {
		resp.Functions = append(resp.Functions, tfprotov6.FunctionMetadata{Name: name})
	}
	for name := range s.dataSources {
		resp.DataSources = append(resp.DataSources, tfprotov6.DataSourceMetadata{TypeName: name})
	}
	return resp, nil
}

func (s *server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	resp.Functions = s.signatures()
	for name, op := range s.dataSources {
		resp.DataSourceSchemas[name] = dataSourceSchema(op)
	}
	return resp, nil
}

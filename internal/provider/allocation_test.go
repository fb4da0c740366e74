package provider

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

func TestAPanicInAnAllocatorQuotesNothing(t *testing.T) {
	broken := allocation[int64]{request: func(*arguments) allocate.Request[int64] { panic("s3cret") }}
	var resp resource.ValidateConfigResponse
	broken.ValidateConfig(t.Context(), resource.ValidateConfigRequest{Config: tfsdk.Config{Raw: tftypes.NewValue(tftypes.Object{}, nil)}}, &resp)
	if errors := resp.Diagnostics.Errors(); len(errors) != 1 || !strings.Contains(errors[0].Detail(), "This is a bug") || strings.Contains(errors[0].Detail(), "s3cret") {
		t.Errorf("got %v", resp.Diagnostics)
	}
}

// The command knows the resources only from the table, so the table must agree with what is served.
func TestTheTableOfKindsDescribesEveryResource(t *testing.T) {
	resources := frameworkProvider{}.Resources(t.Context())
	if len(resources) != len(kinds.All) {
		t.Errorf("there are %d resources and %d kinds", len(resources), len(kinds.All))
	}
	for _, newResource := range resources {
		var metadata resource.MetadataResponse
		var served resource.SchemaResponse
		newResource().Metadata(t.Context(), resource.MetadataRequest{}, &metadata)
		newResource().Schema(t.Context(), resource.SchemaRequest{}, &served)
		kind, attributes := kinds.Of(metadata.TypeName), served.Schema.Attributes
		if kind == nil {
			t.Fatalf("%s is not in kinds.All", metadata.TypeName)
		}
		for _, name := range kind.Networks {
			if attributes[name] == nil {
				t.Errorf("%s has no argument %s", kind.ResourceType, name)
			}
		}
		if readdresses := attributes[kinds.AllowReaddress] != nil; readdresses != (len(kind.Networks) > 0) {
			t.Errorf("%s: Networks is %q", kind.ResourceType, kind.Networks)
		}
		if hasPins := attributes[kinds.Pinned] != nil; hasPins != kind.Assigns {
			t.Errorf("%s: Assigns is %t", kind.ResourceType, kind.Assigns)
		}
		if numeric := attributes[kind.Result].GetType().Equal(types.MapType{ElemType: types.NumberType}); numeric != kind.Numeric {
			t.Errorf("%s: Numeric is %t", kind.ResourceType, kind.Numeric)
		}
	}
}

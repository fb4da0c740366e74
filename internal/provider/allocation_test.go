package provider

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
)

func TestAPanicInAnAllocatorQuotesNothing(t *testing.T) {
	broken := allocation[int64]{request: func(*arguments) allocate.Request[int64] { panic("s3cret") }}
	var resp resource.ValidateConfigResponse
	broken.ValidateConfig(t.Context(), resource.ValidateConfigRequest{Config: tfsdk.Config{Raw: tftypes.NewValue(tftypes.Object{}, nil)}}, &resp)
	if errors := resp.Diagnostics.Errors(); len(errors) != 1 || !strings.Contains(errors[0].Detail(), "This is a bug") || strings.Contains(errors[0].Detail(), "s3cret") {
		t.Errorf("got %v", resp.Diagnostics)
	}
}

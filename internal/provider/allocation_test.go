package provider

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/allocate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func TestAPanicInAnAllocatorQuotesNothing(t *testing.T) {
	broken := allocation[int64]{parseImport: func(id string) (allocate.Ledger[int64], *fault.List) { panic(id) }}
	var resp resource.ImportStateResponse
	broken.ImportState(t.Context(), resource.ImportStateRequest{ID: "s3cret"}, &resp)
	if errors := resp.Diagnostics.Errors(); len(errors) != 1 || !strings.Contains(errors[0].Detail(), "This is a bug") || strings.Contains(errors[0].Detail(), "s3cret") {
		t.Errorf("got %v", resp.Diagnostics)
	}
}

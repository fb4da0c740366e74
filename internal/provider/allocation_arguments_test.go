package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
)

// firstPlan plans a new allocation whose arguments are an object in HCL, and spells its errors or else its result.
func firstPlan(t *testing.T, allocation resource.Resource, result, source string) string {
	t.Helper()
	var served resource.SchemaResponse
	allocation.Schema(t.Context(), resource.SchemaRequest{}, &served)
	protocolType := served.Schema.Type().TerraformType(t.Context())
	var ty cty.Type
	//nolint:staticcheck // The protocol's own spelling of a type is the only way from it to cty's.
	if err := ty.UnmarshalJSON(must(protocolType.MarshalJSON())); err != nil {
		t.Fatal(err)
	}
	values := map[string]cty.Value{}
	for name, attributeType := range ty.AttributeTypes() {
		values[name] = cty.NullVal(attributeType)
	}
	for name, v := range hcltest.Value(t, source).AsValueMap() {
		values[name] = must(convert.Convert(v, ty.AttributeType(name)))
	}
	config := must(tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(cty.ObjectVal(values), ty))}.Unmarshal(protocolType))

	var resp resource.ModifyPlanResponse
	request := resource.ModifyPlanRequest{Config: tfsdk.Config{Raw: config}, Plan: tfsdk.Plan{Raw: config}}
	allocation.(resource.ResourceWithModifyPlan).ModifyPlan(t.Context(), request, &resp)
	if resp.Diagnostics.HasError() {
		return fmt.Sprint(resp.Diagnostics)
	}
	planned := must(tfprotov6.NewDynamicValue(protocolType, resp.Plan.Raw))
	return hcltest.Show(must(msgpack.Unmarshal(planned.MsgPack, ty)).GetAttr(result))
}

func TestHowPinsAndLengthsAreRead(t *testing.T) {
	for rule, c := range map[string]struct{ lengths, pinned, want string }{
		"a blank pin on a listed key is none":    {`{ a = 24 }`, `{ a = " " }`, `10.0.0.0/24`},
		"on another key it is an error":          {`{ a = 24 }`, `{ b = null }`, `pinned["b"] is null or empty`},
		"unless that key may turn out listed":    {`unknown`, `{ b = null }`, `unknown`},
		"a key of unknown length is listed":      {`{ a = unknown }`, `{ a = null }`, `a = unknown`},
		"a null length is left to the pin":       {`{ a = null }`, `{ a = "10.0.5.0/24" }`, `10.0.5.0/24`},
		"even to an unknown one":                 {`{ a = null }`, `{ a = unknown }`, `a = unknown`},
		"but there must be a pin":                {`{ a = null }`, `null`, `is null, and the key has no pin`},
		"a length may be text":                   {`{ a = "25" }`, `null`, `10.0.0.0/25`},
		"a misspelt pin beside an unknown size":  {`{ web-a = unknown }`, `{ web_a = "10.0.5.0/24" }`, `"web-a" is there and has no pin`},
		"a blank pin does not excuse it":         {`{ web-a = 24 }`, `{ web-a = "", web_a = "10.0.5.0/24" }`, `"web-a" is there and has no pin`},
		"listing it does, whatever is not known": {`{ web-a = 24, web_a = unknown }`, `{ web_a = unknown }`, `web_a = unknown`},
	} {
		source := fmt.Sprintf(`{ base_cidr_block = "10.0.0.0/16", prefix_lengths = %s, pinned = %s }`, c.lengths, c.pinned)
		if got := firstPlan(t, newSubnetAllocation(), "cidr_blocks", source); !strings.Contains(got, c.want) {
			t.Errorf("%s:\nwant %s\n got %s", rule, c.want, got)
		}
	}
}

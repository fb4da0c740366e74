package simulator

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
)

// allocate stands in for the provider's allocators. A key keeps what it has, and a new one gets the first value that
// no key has had. Subnets are all /24s of a /16, and hosts lie in a /24.
func (r *run) allocate(kind *kinds.Kind, address string, given map[string]cty.Value, prior cty.Value) cty.Value {
	arguments, _ := cty.ObjectVal(given).UnmarkDeep()
	if !arguments.IsWhollyKnown() {
		return cty.DynamicVal
	}
	held, pool := maps.Clone(r.imports[address]), poolOf(kind, arguments)
	if held == nil {
		held = map[string]string{}
	}
	for _, value := range held {
		if !slices.Contains(pool, value) {
			message := value + " is not in the range"
			r.refusal = &plan.Refusal{Message: message, About: map[string]string{address: message}}
		}
	}
	if prior != cty.NilVal {
		for key, value := range prior.GetAttr(kind.Result).AsValueMap() {
			held[key] = textOf(value)
		}
	}
	for _, rename := range r.renames {
		if held[rename.From] == rename.Holding {
			held[rename.To] = rename.Holding
		}
	}

	free := slices.DeleteFunc(slices.Clone(pool), func(value string) bool { return slices.Contains(slices.Collect(maps.Values(held)), value) })
	result := map[string]cty.Value{}
	for i, key := range keysOf(arguments) {
		switch {
		case held[key] != "":
		case kind == kinds.Zone:
			held[key] = pool[i%len(pool)]
		default:
			held[key], free = free[0], free[1:]
		}
		if result[key] = cty.StringVal(held[key]); kind.Numeric {
			result[key] = cty.MustParseNumberVal(held[key])
		}
	}
	return cty.ObjectVal(result)
}

func textOf(v cty.Value) string {
	text, _ := convert.Convert(v, cty.String)
	return text.AsString()
}

func keysOf(arguments cty.Value) []string {
	if lengths := attribute(arguments, "prefix_lengths"); !lengths.IsNull() {
		return slices.Sorted(maps.Keys(lengths.AsValueMap()))
	}
	return textsOf(arguments.GetAttr("keys"))
}

func textsOf(list cty.Value) []string {
	var texts []string
	for _, element := range list.AsValueSlice() {
		texts = append(texts, textOf(element))
	}
	return texts
}

func poolOf(kind *kinds.Kind, arguments cty.Value) []string {
	if kind == kinds.Zone {
		return textsOf(arguments.GetAttr(kinds.Zones))
	}
	pool := make([]string, 250)
	for i := range pool {
		if kind == kinds.Number {
			least, _ := strconv.Atoi(textOf(arguments.GetAttr(kinds.Min)))
			pool[i] = strconv.Itoa(least + i)
			continue
		}
		b := netip.MustParsePrefix(textOf(arguments.GetAttr(kind.Networks[0]))).Addr().As4()
		if pool[i] = fmt.Sprintf("%d.%d.%d.0/24", b[0], b[1], i); kind == kinds.Host {
			pool[i] = fmt.Sprintf("%d.%d.%d.%d", b[0], b[1], b[2], 4+i)
		}
	}
	return pool
}

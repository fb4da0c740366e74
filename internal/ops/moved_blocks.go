package ops

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

var movedBlocks = &Operation{
	Name:    "moved_blocks",
	Summary: "The text of the `moved` blocks that re-key a resource or module without destroying anything.",
	Description: "A key that does not change gives no block. Two keys moved to one are an error, and so is a chain or a swap " +
		"(`a` to `b`, `b` to `c`), which the engine would follow to its end.",
	Params: []Param{
		{"address", cty.String, "The resource or module, without an instance key: `\"aws_subnet.this\"`, `\"module.network\"`."},
		{"renames", cty.DynamicPseudoType, "A map from each old key to its new one."},
	},
	Options: []Param{{"from_count", cty.Bool, "Whether the old keys are `count` indexes. Each of them then gets a block."}},
	Returns: cty.String,
	compile: func(s *settings) job {
		var address hcl.Traversal
		if n, ok := s.setting("address"); ok {
			address, _ = parsed(s, n, parseAddress)
		}
		fromCount := s.flag("from_count", false)
		renames := readRenames(s, fromCount)
		return func(r *walk.Report) cty.Value { return writeMoves(r, address, renames) }
	},
}

// parseAddress accepts any number of module calls, each with an instance key or not, and then perhaps a
// managed resource. The last thing named has no instance key.
func parseAddress(source pattern.Source) (hcl.Traversal, *fault.Fault) {
	if f := limit.PatternSize(source.Place, len(source.Text)); f != nil {
		return nil, f
	}
	address, diags := hclsyntax.ParseTraversalAbs([]byte(source.Text), "", hcl.InitialPos)
	nameAt := func(i int) string {
		if i < len(address) {
			switch step := address[i].(type) {
			case hcl.TraverseRoot:
				return step.Name
			case hcl.TraverseAttr:
				return step.Name
			}
		}
		return ""
	}
	for i := 0; !diags.HasErrors() && nameAt(i) != "" && nameAt(i+1) != ""; {
		kind := nameAt(i)
		if slices.Contains([]string{"data", "ephemeral", "var", "local", "each", "count"}, kind) {
			return nil, source.Fault("cannot be moved: only a managed resource or a module has instances to keep.")
		}
		if i += 2; i == len(address) {
			return address, nil
		}
		if nameAt(i) == "" {
			if i++; i == len(address) {
				return nil, source.Fault("ends in an instance key. Leave it out: the keys come from renames.")
			}
		}
		if kind != "module" {
			break
		}
	}
	return nil, source.Fault(`is not the address of a resource or module. Write one such as "aws_subnet.this" or "module.network".`)
}

type rename struct {
	place    *fault.Place
	from, to string
	index    int // from as a number, or -1 where the old keys are not count indexes
}

// readRenames gives the renames that need a block, in the order of their old keys.
func readRenames(s *settings, fromCount bool) []rename {
	var renames []rename
	arrivals := map[string]rename{}
	for from, n := range s.object("renames", `{ old = "new" }; for a list, { for i, key in list : i => key }`) {
		to, ok := s.source(n)
		if !ok {
			continue
		}
		this := rename{place: n.Place, from: from, to: to.Text, index: -1}
		if other, taken := arrivals[this.to]; taken {
			s.Faults.Add(fault.In("renames", "two keys move to %q:\n  %s\n  %s\nGive each a new key of its own.", this.to, other.place, this.place))
		}
		arrivals[this.to] = this
		if fromCount {
			if this.index, _ = strconv.Atoi(from); this.index < 0 || strconv.Itoa(this.index) != from {
				s.Faults.Add(fault.At(n.Place, "is not a count index. With from_count, the old keys are 0, 1, 2 and so on."))
			}
		}
		if fromCount || this.from != this.to {
			renames = append(renames, this)
		}
	}
	// While from_count is unknown, what looks like a chain may be none.
	if mode, given := s.args["from_count"]; !fromCount && (!given || mode.IsKnown()) {
		refuseChains(s, renames, arrivals)
	}
	slices.SortStableFunc(renames, func(a, b rename) int { return cmp.Compare(a.index, b.index) })
	return renames
}

func refuseChains(s *settings, renames []rename, arrivals map[string]rename) {
	for _, second := range renames {
		if first, ok := arrivals[second.from]; ok {
			s.Faults.Add(fault.At(first.place, "moves to %q, and %s moves on to %q. The engine would follow both moves. "+
				"Choose new keys that no instance has today, or move through such keys in two applies.", first.to, second.place, second.to))
		}
	}
}

func writeMoves(r *walk.Report, address hcl.Traversal, renames []rename) cty.Value {
	bytes, addressBytes := 0, len(hclwrite.TokensForTraversal(address).Bytes())
	for _, this := range renames {
		bytes += len("moved {\n  from = [\"\"]\n  to   = [\"\"]\n}\n\n") + 2*addressBytes + len(this.from) + len(this.to)
	}
	if r.Faults.Add(limit.Entries("renames", float64(len(renames)))) || r.Faults.Add(limit.ResultSize("renames", float64(bytes))) {
		return cty.DynamicVal
	}

	instance := func(key cty.Value) hcl.Traversal { return append(slices.Clip(address), hcl.TraverseIndex{Key: key}) }
	var text []byte
	for i, this := range renames {
		from := cty.StringVal(this.from)
		if this.index >= 0 {
			from = cty.NumberIntVal(int64(this.index))
		}
		// A file for each block: the syntax tree of one takes far more memory than its text.
		file := hclwrite.NewEmptyFile()
		if i > 0 {
			file.Body().AppendNewline()
		}
		body := file.Body().AppendNewBlock("moved", nil).Body()
		body.SetAttributeTraversal("from", instance(from))
		body.SetAttributeTraversal("to", instance(cty.StringVal(this.to)))
		text = append(text, file.Bytes()...)
	}
	return cty.StringVal(string(text))
}

package ops

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops/names"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

var safeNames = &Operation{
	Name:    "safe_names",
	Summary: "A name that a cloud accepts for each key, with no two alike.",
	Description: "A name depends only on its own text and the settings, and never changes between releases. It is made in three steps:\n\n" +
		"1. If `allowed` has no capital, ASCII capitals become lower case.\n" +
		"2. Each run of characters that are not allowed becomes the separator, and separators at either end are dropped.\n" +
		"3. A name that is longer than `max_length` is cut to leave room for a separator and six digits. It loses any separators at its end, " +
		"and gains a separator and the first six hexadecimal digits of the SHA-256 of the wanted name.\n\n" +
		"Two keys whose names differ only in letter case, or not at all, are an error, and so is an empty name. Errors quote the wanted names, so none may be a secret.",
	Params: []Param{
		{"names", cty.DynamicPseudoType, "A map from each key to its wanted name, or a list of wanted names, each of which is its own key."},
		{"max_length", cty.Number, "The most characters that a name may have. It is at least 8."},
	},
	Options: []Param{
		{"allowed", cty.String, "The ASCII characters and ranges that a name may hold, by default `\"" + names.DefaultAllowed + "\"`. A `-` that is first or last is itself. It must hold `0-9a-f`."},
		{"separator", cty.String, "One allowed character, or `\"\"`. The default is `-` if that is allowed, and otherwise nothing."},
	},
	Returns: cty.DynamicPseudoType,
	compile: func(s *settings) job {
		rules := s.nameRules()
		s.namesOnly = true
		return func(r *fault.Report) cty.Value {
			n := namer{Report: r, rules: rules, entries: map[string]cty.Value{}, owners: map[string]owner{}}
			n.nameAll(s.data("names"))
			return keyedResult(r, "names", n.entries)
		}
	},
}

func (s *settings) nameRules() (rules names.Rules) {
	if n, ok := s.setting("max_length"); ok {
		length, f := n.Whole()
		if f == nil && length.Cmp(big.NewInt(names.ShortestLimit)) < 0 {
			f = fault.At(n.Place, "is %s, and a name that is cut short needs at least %d characters.", length, names.ShortestLimit)
		}
		if rules.MaxLength = limit.MaxBytes; !s.Faults.Add(f) && length.Cmp(big.NewInt(limit.MaxBytes)) < 0 {
			rules.MaxLength = int(length.Int64())
		}
	}
	allowed := value.At(cty.StringVal(names.DefaultAllowed), fault.Root("allowed"))
	if s.given("allowed") {
		allowed = value.At(s.args["allowed"], allowed.Place)
	}
	var known bool
	rules.Allowed, known = parsed(s, allowed, names.ParseAlphabet)
	rules.Separator = rules.Allowed.DefaultSeparator()
	if separator, ok := s.text("separator"); ok && known {
		rules.Separator = separator.Text
		s.Faults.Add(rules.Allowed.CheckSeparator(separator))
	}
	return rules
}

// A namer makes the names of one call.
type namer struct {
	*fault.Report
	rules   names.Rules
	entries map[string]cty.Value
	// owners has the first to get each name, by that name in lower case.
	owners map[string]owner
}

// An owner is a name that has been made, and where it comes from.
type owner struct {
	name, wanted string
	place        *fault.Place
}

// nameAll names each entry of a map, or each element of a list, which is then its own key.
func (n *namer) nameAll(all value.Node) {
	switch ty := all.Value.Type(); {
	case value.ElementsUnknown(all.Value), !all.Value.IsKnown() && ty.IsPrimitiveType():
		n.KeysUnknown(all.Place)
	case value.IsMapping(ty):
		for key, wanted := range all.Entries() {
			if pastEntryLimit(n.Report, "names", n.entries) {
				return
			}
			n.name(key, wanted)
		}
	case value.IsSequence(ty):
		for wanted := range all.ItemsAsNames() {
			switch key, f := wanted.Name(); {
			case pastEntryLimit(n.Report, "names", n.entries):
				return
			case n.Faults.Add(f), key.IsNull():
			case !key.IsKnown():
				n.KeysUnknown(wanted.Place)
			case n.entries[key.AsString()] == cty.NilVal:
				n.Faults.Add(value.CheckKeyValue(wanted.Place, key.AsString()))
				n.name(key.AsString(), wanted)
			}
		}
	default:
		n.Faults.Add(fault.At(all.Place, "is %s. Write a list of names, or a map from each key to its name.", value.Describe(all.Value)))
	}
}

// name makes one key's name. Two names that differ only in letter case clash.
func (n *namer) name(key string, wanted value.Node) {
	n.entries[key] = cty.UnknownVal(cty.String).RefineNotNull()
	text, f := wanted.Name()
	if n.Faults.Add(cmp.Or(f, value.CheckKey(wanted.Place, key))) || !text.IsKnown() {
		return
	}
	if text.IsNull() {
		n.Faults.Add(fault.At(wanted.Place, "is null. Give the key a name, or take it out."))
		return
	}
	made := owner{name: n.rules.Make(text.AsString()), wanted: text.AsString(), place: wanted.Place}
	folded := strings.ToLower(made.name)
	switch first, taken := n.owners[folded]; {
	case made.name == "":
		n.Faults.Add(fault.At(wanted.Place, "is %q, of which nothing is left once it has only the allowed characters. Give it a letter or a digit.", made.wanted))
	case taken:
		n.Faults.Add(first.clash(made))
	default:
		n.entries[key] = cty.StringVal(made.name)
		n.owners[folded] = made
	}
}

func (o owner) clash(other owner) *fault.Fault {
	both := fmt.Sprintf("  %s is %q\n  %s is %q", o.place, o.wanted, other.place, other.wanted)
	if o.name == other.name {
		return fault.In("names", "two keys get the name %q:\n%s\nChange one of them in a character that is allowed.", o.name, both)
	}
	return fault.In("names", "two keys get the names %q and %q, which differ only in letter case:\n%s\nMany clouds take those for one name. Change one of them in more than its case.",
		o.name, other.name, both)
}

package properties

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/hcltest"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/wire"
)

// secret is in lower case, so that ignore_case cannot disguise it.
const secret = "s3cret"

// All that safe_names is given are names.
func takesSecrets(op *ops.Operation) bool { return op.Keyed() && op.Name != "safe_names" }

// A secret that the call does not ask for as a name is in no result and no message of a data source, unless that
// has sensitive = false.
func TestADataSourcePrintsNoSecret(t *testing.T) {
	server := provider.New("test")
	forOperations(t, takesSecrets, func(tr trial) bool {
		args := tr.withSecretSettings().args(tr.withSecrets(true))
		tr.Log(logged(func() string { return hcltest.Show(cty.TupleVal(args)) }))
		call := workload.Call{Op: tr.op.Name, Args: tr.byName(args)}
		printed := func(sensitive cty.Value) string {
			call.Args["sensitive"] = sensitive
			return tr.printedBy(server, call)
		}
		for _, sensitive := range []cty.Value{cty.True, cty.NullVal(cty.Bool)} {
			if text := printed(sensitive); strings.Contains(text, secret) {
				tr.Fatalf("with sensitive = %s, it prints %q", hcltest.Show(sensitive), text)
			}
		}
		return strings.Contains(printed(cty.False), secret)
	})
}

// printedBy gives all that the engine would print of a data source: its messages and its result.
func (tr trial) printedBy(server tfprotov6.DataSourceServer, call workload.Call) string {
	response, err := server.ReadDataSource(tr.Context(), call.AsDataSource())
	if err != nil {
		tr.Fatal(err)
	}
	var text strings.Builder
	for _, diagnostic := range response.Diagnostics {
		fmt.Fprintln(&text, diagnostic.Summary, diagnostic.Detail)
	}
	if response.State != nil {
		state, err := wire.Split(response.State.MsgPack)
		if err != nil {
			tr.Fatal(err)
		}
		text.Write(state["result"])
	}
	return text.String()
}

// The engine marks a function's result, but not its error, and users unmark its keys and what explain says.
func TestAFunctionPutsNoSecretInAKeyOrAnError(t *testing.T) {
	server := provider.New("test")
	forOperations(t, takesSecrets, func(tr trial) bool {
		args := tr.withSecretSettings().args(tr.withSecrets(false))
		tr.Log(logged(func() string { return hcltest.Show(cty.TupleVal(args)) }))
		call := workload.Call{Op: tr.op.Name, Positional: args}
		if isWalk(tr.op) {
			if said, err := workload.Invoke(tr.Context(), server, call.Explained().AsFunction()); err != nil || strings.Contains(string(said), secret) {
				tr.Fatalf("explain gives %q, %v", said, err)
			}
		}
		encoded, err := workload.Invoke(tr.Context(), server, call.AsFunction())
		if err != nil {
			if strings.Contains(err.Error(), secret) {
				tr.Fatal(err)
			}
			return strings.Contains(hcltest.Show(cty.TupleVal(args)), secret)
		}
		result, err := wire.Decode(encoded, cty.DynamicPseudoType)
		if err != nil || strings.Contains(strings.Join(keysOf(result), " "), secret) {
			tr.Fatalf("it gives %s, %v", hcltest.Show(result), err)
		}
		return strings.Contains(string(encoded), secret)
	})
}

// withSecretSettings gives the scenario with a secret among the wanted values of its conditions, and now and then as
// a constant in value. The input's secrets are that one, or a near miss of it.
func (tr trial) withSecretSettings() scenario {
	s := tr.scenario
	s.options = slices.Clone(s.options)
	for i, o := range s.options {
		switch name := o.path[0]; {
		case name == "where", name == "unless":
			s.options[i].value = tr.wantingTheSecret(o.value)
		case name == "value" && tr.oneIn(4):
			constant := cty.StringVal(pick(tr.gen, secret, secret+".id", secret+"!", "{"+secret+"}", "'"+secret+"'"))
			object := cty.ObjectVal(map[string]cty.Value{"x": constant})
			s.options[i].value = pick(tr.gen, constant, object, cty.TupleVal([]cty.Value{constant, object}))
		}
	}
	return s
}

// wantingTheSecret makes half of the conditions by value want the secret: alone, or in a list or a set.
func (tr trial) wantingTheSecret(conditions cty.Value) cty.Value {
	all := conditions.AsValueSlice()
	for i, c := range all {
		if mapLike(c) && tr.oneIn(2) {
			text := cty.StringVal(secret)
			wanted := sequenceOf([]cty.Value{text, cty.StringVal("p")}, tr.oneIn(2), tr.oneIn(2))
			all[i] = cty.ObjectVal(map[string]cty.Value{keysOf(c)[0]: pick(tr.gen, text, wanted)})
		}
	}
	return cty.TupleVal(all)
}

// withSecrets puts a secret in place of some values that the call does not ask for as names.
func (tr trial) withSecrets(asDataSource bool) []cty.Value {
	joins := slices.ContainsFunc(tr.levels, func(l *level) bool { return l.join != nil })
	// What a join compares may be quoted.
	plain := []string{"data", "labels", "marks", "id", "text"}
	if !joins {
		plain = append(plain, "on", "zone")
	}
	// A data source's path makes no name unasked. Elsewhere, the strings of a list are names.
	pathAsks := slices.ContainsFunc(tr.levels, func(l *level) bool { return l.naming == "." })
	anywhere := asDataSource && !pathAsks && (tr.op.Name == "flatten_map" || tr.op.Name == "group_map")

	secrets := map[*cell]cty.Value{}
	for i, root := range tr.cells {
		root.each(func(holder *cell, name string, c *cell) bool {
			switch {
			case holder == nil:
			case slices.Contains(plain, name):
				if tr.oneIn(6) {
					secrets[c] = pick(tr.gen, cty.StringVal(secret), cty.StringVal(" "+secret), stringsOf([]string{secret}))
				}
			case slices.Contains([]string{"name", "tag", "on", "zone"}, name):
				return false
			case anywhere && i == 0, tr.isMapValue(holder, c):
				if tr.oneIn(5) {
					secrets[c] = cty.StringVal(secret)
				}
			}
			return true
		})
	}
	return tr.with(secrets)
}

// isMapValue reports whether a cell is a plain value that has its name from a map. That of a subnet is a CIDR,
// and that of a path may be a list of one.
func (tr trial) isMapValue(holder, c *cell) bool {
	walkedInto := slices.ContainsFunc(tr.levels, (*level).walkedAtOnce)
	return holder.level && holder.names != nil && c.value.Type().IsPrimitiveType() && tr.op.Name != "subnet_pairs" && !walkedInto
}

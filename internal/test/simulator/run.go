package simulator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A run is one plan, or an apply to an empty state.
type run struct {
	modules map[string]*module
	isApply bool
	// state loses each object as it is planned, and applied gains it.
	state, applied map[string]cty.Value
	previous       map[string]string
	imports        map[string]map[string]string
	renames        []blocks.KeyRename
	changes        []*tfjson.ResourceChange
	refusal        *plan.Refusal
}

func newRun(modules map[string]*module, state map[string]cty.Value) *run {
	return &run{
		modules: modules, state: state,
		applied: map[string]cty.Value{}, previous: map[string]string{}, imports: map[string]map[string]string{},
	}
}

func (r *run) add(set blocks.Set) error {
	for _, move := range set.Moves {
		if err := r.move(move.From.String(), move.To.String()); err != nil {
			return err
		}
	}
	for _, each := range set.Imports {
		r.imports[each.To] = each.Values
	}
	r.renames = append(r.renames, set.Renames...)
	return nil
}

// move moves an instance, or all those of a resource or a module.
func (r *run) move(from, to string) error {
	addresses := []string{from}
	if _, isInstance := r.state[from]; !isInstance {
		addresses = slices.DeleteFunc(slices.Collect(maps.Keys(r.state)), func(address string) bool {
			return !strings.HasPrefix(address, from+"[") && !strings.HasPrefix(address, from+".")
		})
	}
	for _, address := range addresses {
		next, object := to+strings.TrimPrefix(address, from), r.state[address]
		switch was, is := typeAt(address), typeAt(next); {
		case was == is:
		case was == "null_resource" && is == "terraform_data":
			object = cty.ObjectVal(map[string]cty.Value{"id": object.GetAttr("id"), "triggers_replace": attribute(object, "triggers")})
		default:
			return &plan.Refusal{Message: fmt.Sprintf("the provider does not move from %s to %s", was, is)}
		}
		r.state[next], r.previous[next] = object, cmp.Or(r.previous[address], address)
		delete(r.state, address)
	}
	return nil
}

func typeAt(address string) string {
	parsed, err := moves.ParseAddress(address)
	if err != nil {
		panic(err)
	}
	return parsed.Resource().Kind
}

func attribute(object cty.Value, name string) cty.Value {
	if object == cty.NilVal || !object.Type().HasAttribute(name) {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return object.GetAttr(name)
}

// resource plans one instance. Of any type, the arguments input, tags and description can be updated.
func (r *run) resource(resourceType, address string, given map[string]cty.Value) cty.Value {
	prior, exists := r.state[address]
	delete(r.state, address)
	change := &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionNoop}}
	kind := kinds.Of(resourceType)
	for _, name := range changedArguments(prior, given, kind) {
		change.Actions = tfjson.Actions{tfjson.ActionUpdate}
		if kind == nil && !slices.Contains([]string{"input", "tags", "description"}, name) {
			change.ReplacePaths = append(change.ReplacePaths, []string{name})
		}
	}
	if !exists {
		change.Actions, change.ReplacePaths = tfjson.Actions{tfjson.ActionCreate}, nil
	} else if change.ReplacePaths != nil {
		change.Actions = tfjson.Actions{tfjson.ActionDelete, tfjson.ActionCreate}
	}
	if kind == nil {
		r.generate(resourceType, given, prior, change.Actions)
	} else if given[kind.Result] = r.allocate(kind, address, given, prior); r.imports[address] != nil {
		change.Actions, change.Importing = tfjson.Actions{tfjson.ActionUpdate}, &tfjson.Importing{}
	}
	planned := cty.ObjectVal(given)
	r.applied[address] = planned
	r.note(resourceType, address, change, prior, planned)
	return planned
}

func changedArguments(prior cty.Value, given map[string]cty.Value, kind *kinds.Kind) []string {
	if prior == cty.NilVal {
		return nil
	}
	names := slices.Concat(slices.Collect(maps.Keys(given)), slices.Collect(maps.Keys(prior.Type().AttributeTypes())))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		if slices.Contains([]string{"id", "output", "result"}, name) || kind != nil && name == kind.Result {
			return true
		}
		was, _ := attribute(prior, name).UnmarkDeep()
		is, _ := attribute(cty.ObjectVal(given), name).UnmarkDeep()
		return was.RawEquals(is) || was.IsNull() && is.IsNull()
	})
}

// generate adds what a provider fills in: an id, which for a bucket is its name, a password's result, and the output
// of a terraform_data.
func (r *run) generate(resourceType string, given map[string]cty.Value, prior cty.Value, actions tfjson.Actions) {
	made := func(name, text string) cty.Value {
		switch {
		case r.isApply:
			return cty.StringVal(text)
		case actions.NoOp() || actions.Update():
			return prior.GetAttr(name)
		default:
			return cty.UnknownVal(cty.String)
		}
	}
	id := fmt.Sprintf("id-%06x", len(r.applied))
	if bucket, ok := given["bucket"]; ok && r.isApply {
		id = bucket.AsString()
	}
	if resourceType == "random_password" {
		given["result"], id = made("result", "secret-"+id).Mark(sensitive), "none"
	}
	given["id"] = made("id", id)
	if input, ok := given["input"]; ok && !input.IsNull() {
		if given["output"], _ = input.UnmarkDeep(); !r.isApply && !actions.NoOp() {
			given["output"] = cty.DynamicVal
		}
	}
}

func (r *run) deleteTheRest() {
	for _, address := range slices.Sorted(maps.Keys(r.state)) {
		r.note(typeAt(address), address, &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionDelete}}, r.state[address], cty.NilVal)
	}
}

// Package lookup resolves references: it fills their slots from a request, and walks the roles.
package lookup

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// A Want is one attribute to work out for each request.
type Want struct {
	// References has exactly one, unless the value is to be a Tuple.
	References []pattern.Reference
	Tuple      bool
}

// leastBytes is what the smallest value takes in a tuple, with its type.
const leastBytes = 8

// Resolve sets each request's Added to the values of the wants. It reports false if they are past a limit.
func Resolve(r *walk.Report, requests []*walk.Binding, roles walk.Node, wants []Want) bool {
	// Lists multiply, so every reference is filled in and counted before any is followed.
	filled, walks := make([][][]filling, len(requests)), 0.0
	for i, request := range requests {
		if _, named := request.NameText(r, unnamed); !named || r.Faults.Full() {
			continue
		}
		filled[i] = make([][]filling, len(wants))
		for j, want := range wants {
			for k := range want.References {
				f := fill(r, request, &want.References[k], want.Tuple)
				if r.Faults.Add(limit.Combinations(request.Place, f.count())) {
					return false
				}
				filled[i][j], walks = append(filled[i][j], f), walks+f.count()
			}
		}
	}
	if r.Faults.Add(limit.ResultSize("requests", walks*leastBytes)) {
		return false
	}

	res := resolver{Report: r, roles: &role{Node: roles}, missed: map[miss]bool{}}
	for i, request := range requests {
		for j, fillings := range filled[i] {
			request.Added = append(request.Added, res.value(request, fillings, wants[j].Tuple))
		}
	}
	return !r.Faults.Add(limit.ResultSize("requests", res.bytes))
}

const unnamed = `Make the requests a map first: flatten_map(requests, "{request:name}", { value = "request" }).`

type resolver struct {
	*walk.Report
	roles  *role
	bytes  float64
	missed map[miss]bool
	// tuples numbers the values that have been started, to tell which one a role was last put in.
	tuples int
}

// A miss is a name that a request did not find in a role.
type miss struct {
	request *walk.Binding
	role    *role
	name    string
}

// value follows the filled references of one want.
func (res *resolver) value(request *walk.Binding, fillings []filling, tuple bool) cty.Value {
	var values []cty.Value
	open := false
	res.tuples++
	for _, f := range fillings {
		open = open || f.open()
		for choice := range f.choices() {
			if res.Faults.Full() {
				return cty.DynamicVal
			}
			if found := res.follow(request, f.Reference, choice); found != nil && found.lastTuple != res.tuples {
				found.lastTuple = res.tuples
				values, res.bytes = append(values, found.Value), res.bytes+float64(found.size())
			}
		}
	}
	switch {
	case open:
		return cty.DynamicVal // An unknown name may be absent, or lead to the same place as another.
	case tuple:
		return cty.TupleVal(values)
	case len(values) == 0:
		return cty.NullVal(cty.DynamicPseudoType)
	default:
		return values[0]
	}
}

// follow walks the roles with one name in each slot. It gives nil for a fault.
func (res *resolver) follow(request *walk.Binding, reference *pattern.Reference, choice []string) *role {
	names := make([]string, len(reference.Steps))
	for i, step := range reference.Steps {
		var name strings.Builder
		for _, segment := range step {
			if name.WriteString(segment.Text); segment.Slot >= 0 {
				name.WriteString(choice[segment.Slot])
			}
		}
		names[i] = cty.NormalizeString(name.String())
	}
	at := res.roles
	for i, name := range names {
		next := at.step(name)
		if next == nil {
			// Every combination of the later lists meets the same fault, and wording it searches all names.
			if this := (miss{request, at, name}); !res.missed[this] {
				res.missed[this] = true
				request.Fail(res.Report, at.missing(request.Place, reference, names[i:]))
			}
			return nil
		}
		at = next
	}
	return at
}

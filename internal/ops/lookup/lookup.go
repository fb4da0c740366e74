// Package lookup resolves references: it fills their placeholders from a request, and walks the roles.
package lookup

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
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

// A Resolver resolves the references of one call.
type Resolver struct {
	roles *role
	wants []Want
	// filled has each want's references for each request that has been counted.
	filled map[*walk.Binding][][]filled
	// walks counts the ways through the roles that have been asked for, and values the values that have been started.
	walks  float64
	values int
	missed map[miss]bool
	// names is scratch space for the steps of one walk.
	names []string
}

// A miss is a name that a request did not find in a role.
type miss struct {
	request *walk.Binding
	role    *role
	name    string
}

// NewResolver makes a resolver for some roles.
func NewResolver(roles value.Node) *Resolver {
	return &Resolver{roles: &role{Node: roles}, filled: map[*walk.Binding][][]filled{}, missed: map[miss]bool{}}
}

// Add gives the attribute that holds what each request wants.
func (res *Resolver) Add(name string, want Want) walk.Added {
	i := len(res.wants)
	res.wants = append(res.wants, want)
	return walk.Added{Name: name, FromData: true, Of: func(request *walk.Binding) value.Node {
		return res.resolve(request, res.filled[request][i], want.Tuple)
	}}
}

// Precount fills in a request's references and counts them. Lists multiply, so all are counted before any is followed.
func (res *Resolver) Precount(request *walk.Binding) {
	all := make([][]filled, len(res.wants))
	for i, want := range res.wants {
		for k := range want.References {
			f := fill(request, &want.References[k], want.Tuple)
			all[i], res.walks = append(all[i], f), res.walks+f.count()
			request.Refuse(cmp.Or(limit.Combinations(request.Original().Place, f.count()), limit.SizeSoFar("requests", res.walks*leastBytes)))
		}
	}
	res.filled[request] = all
}

// resolve follows the references of one want. Faults go to the request.
func (res *Resolver) resolve(request *walk.Binding, references []filled, tuple bool) value.Node {
	here := func(v cty.Value) value.Node { return value.At(v, request.Original().Place) }
	var found []*role
	unknown := false
	res.values++
	for _, f := range references {
		unknown = unknown || f.unknown()
		for choice := range f.choices() {
			if request.Stopped() {
				return here(cty.DynamicVal)
			}
			if at := res.follow(request, f.Reference, choice); at != nil && at.lastValue != res.values {
				at.lastValue, found = res.values, append(found, at)
			}
		}
	}
	switch {
	case unknown:
		return here(cty.DynamicVal) // An unknown name may be absent, or lead to the same place as another.
	case tuple:
		values, layers := make([]cty.Value, len(found)), []value.Node{here(value.Null)}
		for i, at := range found {
			values[i] = at.Value
		}
		return value.Layered(cty.TupleVal(values), layers) // Its items are no places in the request.
	case found == nil:
		return here(value.Null)
	default:
		return found[0].Node
	}
}

// follow walks the roles with one name in each placeholder. It gives nil for a fault.
func (res *Resolver) follow(request *walk.Binding, reference *pattern.Reference, choice []string) *role {
	res.names = res.names[:0]
	for _, step := range reference.Steps {
		res.names = append(res.names, nameOf(step, choice))
	}
	at := res.roles
	for i, name := range res.names {
		if hasPlaceholder := slices.ContainsFunc(reference.Steps[i], isPlaceholder); hasPlaceholder {
			var f *fault.Fault
			if name, f = at.spelling(name, request.Comparison()); request.Fail(f) {
				return nil
			}
		}
		next := at.step(name)
		if next == nil {
			// Every combination of the later lists meets the same fault, and wording it searches all names.
			if this := (miss{request, at, name}); !res.missed[this] {
				res.missed[this] = true
				request.Fail(at.missing(request.Original().Place, reference, res.names[i:]))
			}
			return nil
		}
		at = next
	}
	return at
}

func isPlaceholder(segment pattern.Segment) bool { return segment.Placeholder >= 0 }

// nameOf puts a step's name together. Texts that are each in normal form may not be once they are joined.
func nameOf(step []pattern.Segment, choice []string) (name string) {
	for _, segment := range step {
		if name += segment.Text; segment.Placeholder >= 0 {
			name += choice[segment.Placeholder]
		}
	}
	if len(step) > 1 {
		return cty.NormalizeString(name)
	}
	return name
}

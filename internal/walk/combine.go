package walk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/merge"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// Combine makes an entry the attributes that Field and Spread add, of which no two may have one name.
func (q *Query) Combine() { q.shape = combined }

// Spread gives each entry the attributes of a part that holds an object.
func (q *Query) Spread(written pattern.Part) *fault.Fault {
	if f := q.Field("", written); f != nil {
		return f
	}
	last := &q.fields[len(q.fields)-1]
	last.level.fields[last.read].spread = true
	return nil
}

// checkSpread refuses a part that is to give its attributes, and has none.
func checkSpread(n value.Node) *fault.Fault {
	if !value.KnownNotNull(n.Value) || value.IsMapping(n.Value.Type()) {
		return nil
	}
	return fault.At(n.Place, "is %s, so it has no attributes to add to an entry. In the list of value, give such a part a name: { name = \"...\" }.", value.Describe(n.Value))
}

// A contribution is what one field gives an entry under some name.
type contribution struct {
	value cty.Value
	by    *field
}

// combine builds a row's entry from fields that may give the same attribute.
func (q *Query) combine(r row) (cty.Value, *fault.Fault) {
	attrs, contributions := map[string]cty.Value{}, map[string]contribution{}
	var clash *fault.Fault
	put := func(name string, next contribution) {
		if earlier, taken := contributions[name]; taken {
			if bothSet := neverNull(earlier.value) && neverNull(next.value); bothSet && clash == nil {
				clash = fault.In("value", "the entry of %s would have the attribute %q twice:\n  from %s, %q\n  from %s, %q\nRename one of them, or make one null.",
					q.placeOf(r), name, earlier.by.source.Place, earlier.by.source.Text, next.by.source.Place, next.by.source.Text)
			}
			next = earlier.or(next)
		}
		attrs[name], contributions[name] = next.value, next
	}
	for i := range q.fields {
		f := &q.fields[i]
		switch v := r[f.level.index].values[f.read]; {
		case !f.level.fields[f.read].spread:
			put(f.name, contribution{v, f})
		case v.IsNull():
		case value.ElementsUnknown(v), !value.IsMapping(v.Type()):
			return cty.DynamicVal, nil
		default:
			for name, n := range value.At(v, f.source.Place).Attrs() {
				put(name, contribution{n.Value, f})
			}
		}
	}
	return cty.ObjectVal(attrs), clash
}

// neverNull reports whether a value is not null, however the unknowns resolve.
func neverNull(v cty.Value) bool { return !v.IsNull() && !value.MayBeNull(v) }

// or gives the one of two contributions that is not null. If unknowns leave that open, it gives their merge, and the
// call fails at apply should both turn out to have a value.
func (o contribution) or(other contribution) contribution {
	switch {
	case neverNull(o.value):
		return o
	case neverNull(other.value):
		return other
	default:
		place := o.by.source.Place
		return contribution{merge.Rules{}.Merge(value.At(o.value, place), value.At(other.value, place)).Value, o.by}
	}
}

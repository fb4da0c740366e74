package walk

import (
	"maps"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// The provider cannot see which values are secret, and names are always printed. So these rules keep a value
// from becoming a name by accident, and their faults quote no value.

// HoldsValues reports whether an entry could hold a value of the arguments, and not only names, indexes and what
// the operation works out.
func (q *Query) HoldsValues() bool {
	q.finalize()
	return slices.ContainsFunc(q.fields, func(f field) bool {
		p := f.level.fields[f.read]
		if p.kind == elementPart {
			return !p.level.spec.ByValue && !p.level.spec.Counted
		}
		return p.isFromData()
	})
}

// MayQuote reports whether an error may quote text from the option value. A constant is a common slip there, and may
// be a secret. So the text must start as a part does: with a level's name, or a look-alike of one.
func (q *Query) MayQuote(text string) bool {
	head := pattern.Head(text)
	return slices.ContainsFunc(q.levelNames(), func(name string) bool {
		return spelling.Alike(head, name) || spelling.Alike(head, name+"_key")
	})
}

// guardsNames reports whether the level may not name an element by itself.
func (l *Level) guardsNames() bool {
	isInAPath := l.query.fromPaths && l.join == nil
	isAsked := l.spec.ByValue || !l.query.GuardNames
	return isInAPath && !isAsked
}

// guardsLoneValues reports whether the level, which is of no path, may not take a lone value as a list of one name.
func (l *Level) guardsLoneValues() bool { return l.query.GuardNames && !l.query.fromPaths }

// namesByValue reports whether the strings in the level's collections are names, which a place may quote.
func (l *Level) namesByValue() bool {
	if l.join != nil {
		return slices.ContainsFunc(l.join.On, func(m Match) bool { return m.Attr == nil })
	}
	if l.spec.NamedBy != nil || l.spec.NameListed != nil {
		return false
	}
	return !l.spec.ByIndex && !l.guardsNames()
}

func (l *Level) unaskedName(c *collection) *fault.Fault {
	return fault.At(c.Place, "is %s, and {%s} would make a name of each value there. Names are printed, and a data source cannot see which values are secret. "+
		"If these are names, write {%[2]s:.} in the path. If they are secrets, put them in a map, under names that may be printed.",
		value.Describe(c.Value), l.spec.Name)
}

func loneName(n value.Node) *fault.Fault {
	return fault.At(n.Place, "is %s, which as a list of one would become a name. Names are printed, and a data source cannot see which values are secret. "+
		"If it is meant as a name, put it in a list. If it is a secret, put it in a map, under a name that may be printed.", value.Describe(n.Value))
}

// collectionKinds has the places of a level's collections that are lone values, and of the first that is a map with elements.
type collectionKinds struct {
	lone   []value.Node
	mapped *fault.Place
	// loneUnknownAt and mappedUnknownAt are the places of the unknowns that decide whether there is one more of that kind.
	loneUnknownAt, mappedUnknownAt *fault.Place
}

// unknownAt gives the place of the unknowns that decide whether there is a lone value beside a map, if they do.
func (k *collectionKinds) unknownAt() *fault.Place {
	mayHaveLone := k.lone != nil || k.loneUnknownAt != nil
	mayHaveMap := k.mapped != nil || k.mappedUnknownAt != nil
	if !mayHaveLone || !mayHaveMap {
		return nil
	}
	return either(k.loneUnknownAt, k.mappedUnknownAt)
}

// noteKind remembers the kind of a collection in a path, for refuseLoneValues.
func (l *Level) noteKind(parent *Binding, n value.Node) {
	if !l.query.fromPaths || l.spec.Counted {
		return
	}
	if n.Value.IsNull() || value.ElementsUnknown(n.Value) {
		return
	}
	lone := n.Value.IsKnown() && n.Value.Type().IsPrimitiveType()
	isFilledMap := value.IsMapping(n.Value.Type()) && !value.Empty(n.Value)
	if !lone && !isFilledMap {
		return
	}
	// Each attribute of a union has its own kind of collection: groups may be a map, and cidrs one string.
	under := parent.unionAttrs()
	if l.collectionKinds[under] == nil {
		l.collectionKinds[under] = &collectionKinds{}
	}
	switch seen := l.collectionKinds[under]; {
	case lone && !parent.Certain():
		seen.loneUnknownAt = either(seen.loneUnknownAt, parent.unknownAt)
	case !parent.Certain():
		seen.mappedUnknownAt = either(seen.mappedUnknownAt, parent.unknownAt)
	case lone && len(seen.lone) <= fault.Most:
		seen.lone = append(seen.lone, n)
	case !lone && seen.mapped == nil:
		seen.mapped = n.Place
	}
}

// unionAttrs spells the attributes of unions through which the path came to an element.
func (b *Binding) unionAttrs() (attrs string) {
	for ; b != nil; b = b.parent {
		if b.level.spec.Union != nil {
			attrs += b.name.AsString() + "\x00"
		}
	}
	return attrs
}

// refuseLoneValues refuses each lone value that stands where other collections of its level are maps, and reports
// whether there was any. It is most likely an element that was put one level too high: in
// { dev = { db = "s3cret" }, prod = "hunter2" }, the password of prod would become a key.
func (q *Query) refuseLoneValues() (refused bool) {
	for _, l := range q.levels {
		for _, under := range slices.Sorted(maps.Keys(l.collectionKinds)) {
			seen := l.collectionKinds[under]
			if l.spec.ByKey {
				continue
			}
			if seen.mapped == nil || seen.lone == nil {
				q.report.KeysUnknown(seen.unknownAt())
				continue
			}
			for _, n := range seen.lone {
				refused = q.report.Faults.Add(fault.At(n.Place, "is %s, but %s is a map. As a list of one it would become a name of the level {%s}, and names are printed. "+
					"Put it in a map, under a name that may be printed. If it is meant as a name, put it in a list.", value.Describe(n.Value), seen.mapped, l.spec.Name))
			}
		}
	}
	return refused
}

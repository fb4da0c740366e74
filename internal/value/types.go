package value

import "github.com/zclconf/go-cty/cty"

// secondIndex is made once, since each number that cty makes is a big.Float.
var secondIndex = cty.NumberIntVal(1)

// WithType gives a value another copy of its own type. cty builds a type for each object, which takes as much memory
// as the object itself, so 100,000 subnets take half the room once they share one.
//
// cty has no function for this, but the elements of a list all take the type of the first.
func WithType(v cty.Value, same cty.Type) cty.Value {
	return cty.ListVal([]cty.Value{cty.NullVal(same), v}).Index(secondIndex)
}

// A TypeSharer lets a run of objects that are alike share one type: see WithType. The zero value is ready.
type TypeSharer struct {
	last cty.Type
	seen int
}

// fewObjects is how many keep their own types, which take a few MiB. Comparing them would be a tenth of a call's time.
const fewObjects = 20_000

// Share gives an object with the type of the one before it, if there are many and the two types are equal.
func (s *TypeSharer) Share(object cty.Value) cty.Value {
	s.seen++
	if s.seen > fewObjects && object.Type().Equals(s.last) {
		return WithType(object, s.last)
	}
	s.last = object.Type()
	return object
}

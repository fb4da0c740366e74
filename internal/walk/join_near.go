package walk

import (
	"iter"
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/value"
)

// nearMiss gives a candidate that nearly matches, or nil: see value.Scalar.Near.
func (j *join) nearMiss(scalars []value.Scalar) *candidate {
	for c := range j.nearBuckets(scalars) {
		return c
	}
	return nil
}

// nearMissBeside gives a candidate outside the bucket that was found, which nearly matches and which no condition
// leaves out. It is nil if there is none, and one that is sure to stay if there is such a one.
func (j *join) nearMissBeside(found *bucket, scalars []value.Scalar) (near *candidate) {
	for first := range j.nearBuckets(scalars) {
		if first == found.all[0] {
			continue
		}
		for _, near = range j.find(first.scalars).passing {
			if near.outcome.unknownAt == nil {
				return near
			}
		}
	}
	return near
}

// nearBuckets gives the first candidate of each bucket that matches, or nearly does.
func (j *join) nearBuckets(scalars []value.Scalar) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		if scalars == nil {
			return
		}
		if j.index.byLooseKey == nil {
			j.indexLoosely()
		}
		for _, c := range j.index.byLooseKey[bucketKey(scalars, value.Scalar.Loose)] {
			if slices.EqualFunc(scalars, c.scalars, value.Scalar.Near) && !yield(c) {
				return
			}
		}
	}
}

func (j *join) indexLoosely() {
	ix := j.index
	ix.byLooseKey = map[string][]*candidate{}
	for _, c := range ix.candidates {
		if ix.buckets[bucketKey(c.scalars, j.canonical)].all[0] == c {
			key := bucketKey(c.scalars, value.Scalar.Loose)
			ix.byLooseKey[key] = append(ix.byLooseKey[key], c)
		}
	}
}

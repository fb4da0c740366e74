// Package limit states how large a job may be, and words the refusal of a larger one.
//
// Each check returns nil within the limit. Counts that can multiply are float64, which cannot overflow.
package limit

import (
	"math"
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// The limits.
const (
	MaxEntries     = 100_000
	MaxKeys        = 10_000
	MaxDepth       = 100
	MaxBytes       = 64 << 20
	MaxPatternSize = 4 << 10
	MaxFilled      = 5_000_000
	MaxMatches     = 1_000_000
	MaxCounted     = 1_000_000
	// MaxOmissions is no ground for a refusal: explain lists only that many.
	MaxOmissions = 1000
)

// Entries checks the number of entries that a result would have.
func Entries(argument string, count float64) *fault.Fault {
	if count <= MaxEntries {
		return nil
	}
	return tooMany(argument, Figure(count))
}

// MoreEntries refuses a result whose entries were counted only until they passed the limit.
func MoreEntries(argument string) *fault.Fault {
	return tooMany(argument, "more than "+Figure(MaxEntries))
}

func tooMany(argument, figure string) *fault.Fault {
	return fault.In(argument, "the result would have %s entries, and the limit is %s. Narrow the input, or split it over several calls.", figure, Figure(MaxEntries))
}

// Filled checks the number of values that defaults and inheritance have put into elements so far.
func Filled(argument string, count int) *fault.Fault {
	if count <= MaxFilled {
		return nil
	}
	return fault.In(argument, "filling in the elements would make more than %s values, and the limit is %[1]s. "+
		"Keep large values out of defaults and inherit, or split the input over several calls.", Figure(MaxFilled))
}

// Matches checks the number of matches that the joins with many have found so far, those left out later too.
func Matches(join *fault.Place, count int) *fault.Fault {
	if count <= MaxMatches {
		return nil
	}
	return fault.At(join, "finds more than %s matches, and the limit is %[1]s, even if a condition or another join leaves most of them out. "+
		"Compare more attributes in its on, or filter its from first.", Figure(MaxMatches))
}

// Count checks a count of which each element is sure to give an entry.
func Count(place *fault.Place, count float64) *fault.Fault {
	if count <= MaxEntries {
		return nil
	}
	return fault.At(place, "is a count that would give %s entries, and the limit is %s. Lower it, or split the input over several calls.", Figure(count), Figure(MaxEntries))
}

// Counted checks the sum of the counts that a call has read so far, up to the one at a place.
func Counted(place *fault.Place, sum float64) *fault.Fault {
	if sum <= MaxCounted {
		return nil
	}
	return fault.At(place, "brings the call's counts to %s elements, and the limit is %s, even if a condition leaves most of them out. "+
		"Lower the counts, or split the input over several calls.", Figure(sum), Figure(MaxCounted))
}

// TreeDepth refuses a node of a flat tree that has too many ancestors. The way leads to it from its root.
func TreeDepth(node *fault.Place, way string) *fault.Fault {
	return fault.At(node, "is more than %d levels deep, and the limit is %[1]d:\n  %s\nGive it a parent nearer the root.", MaxDepth, way)
}

// Combinations checks the number of values that the lists of one request multiply to.
func Combinations(request *fault.Place, count float64) *fault.Fault {
	if count <= MaxEntries {
		return nil
	}
	return fault.At(request, "has lists that multiply to %s entries, and the limit is %s. Split it into several requests.", Figure(count), Figure(MaxEntries))
}

// ResultSize checks the estimated size of an encoded result.
func ResultSize(argument string, bytes float64) *fault.Fault {
	if bytes <= MaxBytes {
		return nil
	}
	return tooLarge(argument, "about "+mebibytes(bytes))
}

// SizeSoFar checks the estimated size of the part of a result that has been measured.
func SizeSoFar(argument string, bytes float64) *fault.Fault {
	if bytes <= MaxBytes {
		return nil
	}
	return tooLarge(argument, "more than "+mebibytes(MaxBytes))
}

func tooLarge(argument, size string) *fault.Fault {
	return fault.In(argument, "the result would take %s, and the limit is %s. A value counts once for each entry that holds it: "+
		"leave large ones out (the options omit and value do that, where the call has them), or split the input over several calls.",
		size, mebibytes(MaxBytes))
}

// ArgumentSize checks the size of an encoded argument.
func ArgumentSize(argument string, bytes int) *fault.Fault {
	if bytes <= MaxBytes {
		return nil
	}
	return fault.At(fault.Root(argument), "takes %s, and the limit is %s. Pass only the attributes that the call needs.",
		mebibytes(float64(bytes)), mebibytes(MaxBytes))
}

// Depth checks how deeply an argument is nested.
func Depth(argument string, depth int) *fault.Fault {
	if depth <= MaxDepth {
		return nil
	}
	return fault.At(fault.Root(argument), "is nested %s levels deep, and the limit is %d. Pass only the attributes that the call needs.",
		Figure(float64(depth)), MaxDepth)
}

// PatternSize checks the length of a path, template or reference.
func PatternSize(place *fault.Place, bytes int) *fault.Fault {
	if bytes <= MaxPatternSize {
		return nil
	}
	return fault.At(place, "is %s bytes long, and the limit is %s (4 KiB). Shorten it.", Figure(float64(bytes)), Figure(MaxPatternSize))
}

// Keys checks the number of keys in an allocation.
func Keys(argument string, count int) *fault.Fault {
	if count <= MaxKeys {
		return nil
	}
	return fault.In(argument, "the allocation would have %s keys, and the limit is %s. Split it into several allocations.",
		Figure(float64(count)), Figure(MaxKeys))
}

// Figure spells a count with its thousands set off.
func Figure(count float64) string {
	const exact = 1e15
	if count > exact {
		return "more than " + Figure(exact)
	}
	digits := strconv.FormatFloat(count, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// mebibytes rounds up, so that a size just past the limit does not read as the limit itself.
func mebibytes(bytes float64) string { return Figure(math.Ceil(bytes/(1<<20))) + " MiB" }

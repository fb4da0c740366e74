package allocate

import "iter"

// A numberAt is a number at a position in the list of keys.
type numberAt struct {
	position int
	number   int64
}

func numbersOf(numbered []numberAt) []int64 {
	numbers := make([]int64, len(numbered))
	for i, n := range numbered {
		numbers[i] = n.number
	}
	return numbers
}

// A gap is the keys and the numbers that lie strictly between two positions which have their numbers.
type gap struct{ from, to numberAt }

// keyCount counts the keys in the gap.
func (g gap) keyCount() int { return g.to.position - g.from.position - 1 }

// holds reports whether a key in the gap would be in order with this number.
func (g gap) holds(number int64) bool { return g.from.number < number && number < g.to.number }

// hasRoom reports whether there is a number that is not taken for each key in the gap.
func (g gap) hasRoom(taken takenNumbers) bool {
	return taken.free(g.from.number, g.to.number) >= int64(g.keyCount())
}

// gaps gives the gap between each two neighbours, empty ones too.
func gaps(numbered []numberAt) iter.Seq[gap] {
	return func(yield func(gap) bool) {
		for i := 1; i < len(numbered); i++ {
			if !yield(gap{numbered[i-1], numbered[i]}) {
				return
			}
		}
	}
}

package identity

import (
	"strconv"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A key is the tokens of one instance's key, with the positions set apart from the names.
type key struct {
	words, tokens, names []string
	positions            []position
}

// A position is a number in a key that comes from the order of a list.
type position struct {
	index int
	// spare says that the names tell the same: in "0-small" and "1-big", each name has an index of its own.
	// So does the 0 of a count of one.
	spare bool
}

// A side is the keys of one block in one instance of its module, before the plan or after. Each has its tokens.
type side map[string][]string

// readKeys finds the positions in one side's keys. Only all keys together show one: "1" is a position beside "0",
// and "443" is none.
func readKeys(repeat moves.Repeat, own, other side) map[string]key {
	keys := make(map[string]key, len(own))
	if repeat == moves.Count {
		for text, tokens := range own {
			index, _ := strconv.Atoi(text)
			keys[text] = key{words: tokens, tokens: tokens, positions: []position{{index: index, spare: len(own) == 1}}}
		}
		return keys
	}
	runs := runsOf(own, other)
	for text, tokens := range own {
		k := key{words: Words(text), tokens: tokens}
		for offset, token := range tokens {
			letters, number, isNumber := EndingNumber(token)
			if !isNumber || !runs.isPosition(offset, len(tokens)) {
				k.names = append(k.names, token)
				continue
			}
			k.positions = append(k.positions, position{index: number})
			if letters != "" {
				k.names = append(k.names, letters)
			}
		}
		keys[text] = k
	}
	markSpare(keys)
	return keys
}

// A column is the numbers that keys have at one offset, each with the count of keys that have it.
type column map[int]int

// columnsOf gives the numbers at each offset. An offset counts tokens from the start, or if it is negative from the
// end, so "web-0" and "big-web-1" have one in common.
func columnsOf(keys side, wanted func(tokens []string) bool) map[int]column {
	columns := map[int]column{}
	for _, tokens := range keys {
		for i, token := range tokens {
			_, number, ok := EndingNumber(token)
			if !ok || !wanted(tokens) {
				continue
			}
			for _, offset := range []int{i, i - len(tokens)} {
				if columns[offset] == nil {
					columns[offset] = column{}
				}
				columns[offset][number]++
			}
		}
	}
	return columns
}

// runsFrom reports whether the numbers count up from a start without a gap.
func (c column) runsFrom(start int) bool {
	for number := start; number < start+len(c); number++ {
		if c[number] == 0 {
			return false
		}
	}
	return true
}

// runs says of each offset whether its numbers are positions, or are sure not to be.
type runs struct{ counting, rotating map[int]bool }

func (r runs) isPosition(offset, length int) bool {
	fromEnd := offset - length
	if r.rotating[offset] || r.rotating[fromEnd] {
		return false
	}
	return r.counting[offset] || r.counting[fromEnd]
}

// runsOf finds the offsets whose numbers are positions. They are in "web-0" and "web-1". They are not in "web-80" and
// "web-443", nor where the other side has "web-1" and "web-2".
func runsOf(own, other side) runs {
	lengths := map[int]bool{}
	for _, tokens := range own {
		lengths[len(tokens)] = true
	}
	// Keys of another length are in another format: that "0" gives way to "us-east-1" is no rotation.
	others := columnsOf(other, func(tokens []string) bool { return lengths[len(tokens)] })

	r := runs{map[int]bool{}, map[int]bool{}}
	for offset, numbers := range columnsOf(own, func([]string) bool { return true }) {
		start := 1
		if numbers[0] > 0 {
			start = 0
		}
		switch {
		case !numbers.runsFrom(start):
		case !others[offset].runsFrom(start):
			// As when key-0 and key-1 go to key-1 and key-2.
			r.rotating[offset] = true
		case len(numbers) > 1 || len(others[offset]) > 1:
			r.counting[offset] = true
		default:
			// A 1 that all keys share is part of a name, as in eu-west-1. A 0 is the start of a list.
			r.counting[offset] = numbers[0] == len(own)
		}
	}
	return r
}

// markSpare notes the positions that go one to one with the names.
//
// Where two names share a number, it may count each one's rotations: "ann-0" and "bob-0" go to "ann-1" and "bob-0".
func markSpare(keys map[string]key) {
	type named struct {
		nth   int
		names string
	}
	type numbered struct{ nth, index int }
	indexOf, namesOf, isNeeded := map[named]int{}, map[numbered]string{}, map[int]bool{}
	for _, k := range keys {
		names := Join(k.names)
		for nth, p := range k.positions {
			if index, seen := indexOf[named{nth, names}]; seen && index != p.index {
				isNeeded[nth] = true
			}
			if earlier, seen := namesOf[numbered{nth, p.index}]; seen && earlier != names {
				isNeeded[nth] = true
			}
			indexOf[named{nth, names}], namesOf[numbered{nth, p.index}] = p.index, names
		}
	}
	for _, k := range keys {
		for nth := range k.positions {
			k.positions[nth].spare = !isNeeded[nth]
		}
	}
}

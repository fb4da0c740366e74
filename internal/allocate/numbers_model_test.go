package allocate

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersAgainstTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		start := NumberRequest{Min: 0, Max: draw[int64](t, 12, 7, 30), Step: draw[int64](t, 1, 2, 5), Ordered: draw(t, true, true, false)}
		subject[int64, NumberRequest]{edit: editNumbers, rename: renameNumber, hide: hideNumbers, model: modelNumbers, check: checkNumbers, refused: checkSuggestedPins}.run(t, start)
	})
}

func editNumbers(t *rapid.T, req NumberRequest, _ Ledger[int64]) NumberRequest {
	req.Keys, req.Pinned = slices.Clone(req.Keys), cloned(req.Pinned)
	key, number := draw(t, modelKeys...), rapid.Int64Range(-1, req.Max+1).Draw(t, "number")
	others := without(req.Keys, key)
	switch draw(t, "add or move", "remove", "add or move", "add or move", "pin", "unpin", "shuffle", "range", "ordered") {
	case "add or move":
		req.Keys = slices.Insert(others, rapid.IntRange(0, len(others)).Draw(t, "position"), key)
	case "remove":
		req.Keys = others
	case "pin":
		req.Pinned[key] = number
	case "unpin":
		delete(req.Pinned, key)
	case "shuffle":
		req.Keys = rapid.Permutation(req.Keys).Draw(t, "order")
	case "range":
		req.Min, req.Max = draw[int64](t, 0, -1, 2), draw[int64](t, req.Max, 9, 14)
	case "ordered":
		req.Ordered = req.Ordered != draw(t, false, false, true)
	}
	return req
}

func renameNumber(req NumberRequest, from, to string) NumberRequest {
	req.Keys, req.Pinned = renamedIn(req.Keys, from, to), rekeyed(req.Pinned, from, to)
	return req
}

func hideNumbers(t *rapid.T, req NumberRequest) (NumberRequest, Unknown) {
	unknown := unknownIn(draw(t, "min", "max", "step", "ordered", "pinned"))
	switch unknown.Arguments[0] {
	case "min":
		req.Min = -MaxNumber
	case "max":
		req.Max = MaxNumber
	case "step":
		req.Step = 1
	case "ordered":
		req.Ordered = true
	case "pinned":
		req.Pinned, unknown = hideOne(t, "pinned", req.Pinned)
	}
	return req, unknown
}

type numberModel struct {
	NumberRequest
	prior  Ledger[int64]
	result map[string]int64
}

func wasReordered(before, after []string) bool {
	common := func(list, other []string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(key string) bool { return !slices.Contains(other, key) })
	}
	return !slices.Equal(common(before, after), common(after, before))
}

func modelNumbers(req NumberRequest, prior Ledger[int64]) map[string]int64 {
	m := numberModel{req, prior, cloned(req.Pinned)}
	kept := map[string]int64{}
	for _, key := range req.Keys {
		if number, exists := prior.Assigned[key]; exists && !m.has(key) {
			kept[key] = number
		}
	}
	reordered := req.Ordered && wasReordered(prior.Order, req.Keys)
	for key, number := range kept {
		for pinned, pin := range req.Pinned {
			if pin == number && !slices.Contains(req.Keys, pinned) {
				return nil
			}
		}
		if number < req.Min || number > req.Max {
			return nil
		}
		if !reordered {
			m.result[key] = number
		}
	}
	numbers := valuesOf(m.result)
	if slices.Sort(numbers); len(slices.Compact(numbers)) < len(m.result) || len(numbers) > 0 && (numbers[0] < req.Min || slices.Max(valuesOf(m.result)) > req.Max) {
		return nil
	}
	if req.Ordered && m.inOrder(kept) || !req.Ordered && m.anywhere() {
		return m.result
	}
	return nil
}

func (m numberModel) has(key string) bool {
	_, has := m.result[key]
	return has
}

// age is 0 for a number that is free, counts from 1 for one that is released, and is -1 for one not to be had.
func (m numberModel) age(number int64) int {
	if slices.Contains(valuesOf(m.result), number) || slices.Contains(valuesOf(m.prior.Assigned), number) {
		return -1
	}
	return 1 + slices.IndexFunc(m.prior.Released, func(r Release[int64]) bool { return r.Value == number })
}

// usable lists the numbers of an open interval that are to be had: free ones, and then the released by age.
func (m numberModel) usable(above, below int64) (numbers []int64) {
	for number := above + 1; number < below; number++ {
		if m.age(number) >= 0 {
			numbers = append(numbers, number)
		}
	}
	slices.SortStableFunc(numbers, func(a, b int64) int { return cmp.Compare(m.age(a), m.age(b)) })
	return numbers
}

func (m numberModel) own(key string, above, below int64) (int64, bool) {
	for _, release := range slices.Backward(m.prior.Released) {
		if release.Key == key && slices.Contains(m.usable(above, below), release.Value) {
			return release.Value, true
		}
	}
	return 0, false
}

func (m numberModel) anywhere() bool {
	keys := slices.Sorted(slices.Values(m.Keys))
	for _, key := range keys {
		if number, ok := m.own(key, m.Min-1, m.Max+1); ok && !m.has(key) {
			m.result[key] = number
		}
	}
	for _, key := range keys {
		steps := slices.DeleteFunc(m.usable(m.Min-1, m.Max+1), func(n int64) bool { return (n-m.Min)%m.Step != 0 })
		if !m.has(key) && len(steps) == 0 {
			return false
		} else if !m.has(key) {
			m.result[key] = steps[0]
		}
	}
	return true
}

// eachRun calls a function for the keys between each two that have a number, and reports whether all calls succeeded.
func (m numberModel) eachRun(keys []string, above, below int64, do func(run []string, above, below int64) bool) bool {
	i := slices.IndexFunc(keys, m.has)
	if i < 0 {
		return above < below && do(keys, above, below)
	}
	number := m.result[keys[i]]
	return above < number && do(keys[:i], above, number) && m.eachRun(keys[i+1:], number, below, do)
}

// assignMost tries every subset of some candidates, and assigns the largest that leaves room, the lowest among equals.
func (m numberModel) assignMost(run []string, above, below int64, candidates map[string]int64) {
	var best []string
	var bestNumbers []int64
	for subset := range 1 << len(run) {
		trial, keys, numbers := numberModel{m.NumberRequest, m.prior, cloned(m.result)}, []string{}, []int64{}
		for i, key := range run {
			if number, ok := candidates[key]; ok && subset>>i&1 == 1 {
				trial.result[key], keys, numbers = number, append(keys, key), append(numbers, number)
			}
		}
		if (len(keys) > len(best) || len(keys) == len(best) && slices.Compare(numbers, bestNumbers) < 0) &&
			trial.eachRun(run, above, below, func(rest []string, above, below int64) bool {
				return len(rest) <= len(slices.DeleteFunc(trial.usable(above, below), func(n int64) bool { return slices.Contains(valuesOf(candidates), n) }))
			}) {
			best, bestNumbers = keys, numbers
		}
	}
	for _, key := range best {
		m.result[key] = candidates[key]
	}
}

func (m numberModel) inOrder(kept map[string]int64) bool {
	eachRun := func(do func(run []string, above, below int64) bool) bool {
		return m.eachRun(m.Keys, m.Min-1, m.Max+1, do)
	}
	return eachRun(func(run []string, above, below int64) bool {
		m.assignMost(run, above, below, kept)
		return true
	}) && keptNumbers(m.Keys, m.prior.Assigned, m.result) == mostInOrder(m.NumberRequest, m.prior) && eachRun(func(run []string, above, below int64) bool {
		candidates := map[string]int64{}
		for _, key := range run {
			if number, ok := m.own(key, above, below); ok {
				candidates[key] = number
			}
		}
		m.assignMost(run, above, below, candidates)
		return true
	}) && eachRun(func(run []string, above, below int64) bool {
		usable := m.usable(above, below)
		if len(usable) < len(run) {
			return false
		}
		free := slices.DeleteFunc(slices.Clone(usable), func(n int64) bool { return m.age(n) > 0 })
		from := max(above, m.Min)
		numbers := slices.DeleteFunc(slices.Clone(free), func(n int64) bool { return n == from || (n-from)%m.Step != 0 })
		if len(numbers) < len(run) {
			pool := slices.Sorted(slices.Values(usable[:max(len(free), len(run))]))
			numbers = nil
			for i := range run {
				numbers = append(numbers, pool[(i+1)*(len(pool)+1)/(len(run)+1)-1])
			}
		}
		for i, key := range run {
			m.result[key] = numbers[i]
		}
		return true
	})
}

// keptNumbers counts the listed keys that have the same number before and after.
func keptNumbers(keys []string, before, after map[string]int64) (count int) {
	for _, key := range keys {
		if has(before, key) && has(after, key) && before[key] == after[key] {
			count++
		}
	}
	return count
}

// mostInOrder tries every subset of the listed keys, and counts the largest whose old numbers still rise. It must
// have every key whose pin is unchanged, and no key that is new or repinned.
func mostInOrder(req NumberRequest, prior Ledger[int64]) (most int) {
	for subset := range 1 << len(req.Keys) {
		var numbers []int64
		valid := true
		for i, key := range req.Keys {
			was, exists := prior.Assigned[key]
			pin, pinned := req.Pinned[key]
			if subset>>i&1 == 1 {
				numbers, valid = append(numbers, was), valid && exists && (!pinned || pin == was)
			} else if exists && pinned && pin == was {
				valid = false
			}
		}
		if valid && slices.IsSorted(numbers) {
			most = max(most, len(numbers))
		}
	}
	return most
}

func checkNumbers(t *rapid.T, req NumberRequest, prior Ledger[int64], next Outcome[int64]) {
	checkOneOwnerEach(t, req.Pinned, prior, next.Ledger)
	checkWarnedOf(t, next.Warnings, nil)
	for key, number := range next.Assigned {
		if number < req.Min || number > req.Max {
			t.Fatalf("%q leaves the range", key)
		}
		if was, existed := prior.Assigned[key]; existed && number != was && !has(req.Pinned, key) && (!req.Ordered || !wasReordered(prior.Order, req.Keys)) {
			t.Fatalf("%q moved though it did not change", key)
		}
	}
	if !req.Ordered {
		return
	}
	if !slices.IsSortedFunc(req.Keys, func(a, b string) int { return cmp.Compare(next.Assigned[a], next.Assigned[b]) }) {
		t.Fatal("the numbers do not rise")
	}
	if kept, most := keptNumbers(req.Keys, prior.Assigned, next.Assigned), mostInOrder(req, prior); kept != most {
		t.Fatalf("%d keys keep their numbers, and %d are still in order", kept, most)
	}
}

var suggestedPin = regexp.MustCompile(`(?m)^  "(\w+)" = (-?\d+)`)

// checkSuggestedPins requires that the pins which a message offers really make room, and that no key
// without one is then renumbered.
func checkSuggestedPins(t *rapid.T, req NumberRequest, prior Ledger[int64], message string) {
	if !strings.Contains(message, "make room") {
		return
	}
	req.Pinned = cloned(req.Pinned)
	for _, pin := range suggestedPin.FindAllStringSubmatch(message, -1) {
		req.Pinned[pin[1]], _ = strconv.ParseInt(pin[2], 10, 64)
	}
	outcome, faults := Plan(prior, Config[int64]{Request: req})
	if faults.Any() {
		t.Fatalf("with those pins: %s", faults)
	}
	for _, key := range req.Keys {
		if was, existed := prior.Assigned[key]; existed && outcome.Assigned[key] != was && !has(req.Pinned, key) {
			t.Fatalf("with those pins, %q is renumbered though it has none", key)
		}
	}
}

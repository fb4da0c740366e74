package walk

import (
	"iter"
	"slices"
)

// A tally is a number of rows and their size. Both can multiply past any integer.
type tally struct{ rows, bytes float64 }

// count tallies the rows of a binding that are made only of bindings that pass a test, without making them.
func (b *Binding) count(test func(*Binding) bool) tally {
	if !test(b) {
		return tally{}
	}
	total := tally{rows: 1, bytes: float64(b.bytes)}
	for _, branch := range b.below {
		var sum tally
		for _, child := range branch {
			t := child.count(test)
			sum.rows, sum.bytes = sum.rows+t.rows, sum.bytes+t.bytes
		}
		if sum.rows == 0 {
			return tally{}
		}
		total = tally{total.rows * sum.rows, total.bytes*sum.rows + sum.bytes*total.rows}
	}
	return total
}

// prune drops the bindings that fail a test, and those that are left without rows. It reports whether
// this one stays.
func (b *Binding) prune(test func(*Binding) bool) bool {
	if !test(b) {
		return false
	}
	for i, branch := range b.below {
		b.below[i] = slices.DeleteFunc(branch, func(child *Binding) bool { return !child.prune(test) })
		if len(b.below[i]) == 0 {
			return false
		}
	}
	return true
}

// passUncertaintyUp makes each binding uncertain that has no certain row, since a fault in its key or its entry matters only
// if it has one. If an unknown where may leave out all of a network's subnets, the network may give no entry either.
func (b *Binding) passUncertaintyUp() {
	for _, branch := range b.below {
		for _, child := range branch {
			child.passUncertaintyUp()
		}
		allUncertain := len(branch) > 0 && !slices.ContainsFunc(branch, (*Binding).Certain)
		if b.Certain() && allUncertain {
			b.MakeUncertain(branch[0].unknownAt)
		}
	}
}

// passUncertaintyDown makes all that lies below an uncertain binding uncertain too. If a grant's roles may all be left out,
// its members may be in no row.
func (b *Binding) passUncertaintyDown() {
	for _, branch := range b.below {
		for _, child := range branch {
			if child.Certain() {
				child.MakeUncertain(b.unknownAt)
			}
			child.passUncertaintyDown()
		}
	}
}

// visit calls a function on a binding and on every one below it, parents first, in input order.
func (b *Binding) visit(do func(*Binding)) {
	do(b)
	for _, branch := range b.below {
		for _, child := range branch {
			child.visit(do)
		}
	}
}

// rows gives every row below a pruned root, with the first level varying slowest. It reuses the row.
func (q *Query) rows(root *Binding) iter.Seq[row] {
	return func(yield func(row) bool) {
		current := make(row, len(q.levels))
		var fill func(i int) bool
		fill = func(i int) bool {
			if i == len(current) {
				return yield(current)
			}
			level, parent := q.levels[i], root
			if level.parent != q.top {
				parent = current[level.parent.index]
			}
			for _, current[i] = range parent.below[level.branch] {
				if !fill(i + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// divergence gives the first two bindings in which different rows differ. They are elements of one level.
func divergence(a, b row) (*Binding, *Binding) {
	i := 0
	for a[i] == b[i] {
		i++
	}
	return a[i], b[i]
}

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
	total := tally{rows: 1}
	if b.share != nil {
		total.bytes = float64(b.share.bytes)
	}
	for _, branch := range b.Below {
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
// this one stays. A blind binding stands for whatever may be below it.
func (b *Binding) prune(test func(*Binding) bool) bool {
	if !test(b) {
		return false
	}
	if b.blind {
		b.Below = nil
	}
	for i, branch := range b.Below {
		b.Below[i] = slices.DeleteFunc(branch, func(child *Binding) bool { return !child.prune(test) })
		if len(b.Below[i]) == 0 {
			return false
		}
	}
	return true
}

// spreadDoubt marks every binding that is in no certain row. A fault in its key or entry matters only if
// it has a row, which may hang on an unknown below it or in another branch.
func (b *Binding) spreadDoubt(above bool) {
	b.uncertain = above || b.count((*Binding).Certain).rows == 0
	for _, branch := range b.Below {
		for _, child := range branch {
			child.spreadDoubt(b.uncertain)
		}
	}
}

// visit calls a function on every binding below one of this level's, parents first, in input order.
func (l *Level) visit(b *Binding, do func(*Level, *Binding)) {
	for i, branch := range b.Below {
		for _, child := range branch {
			do(l.below[i], child)
			l.below[i].visit(child, do)
		}
	}
}

// rows gives every row below a pruned root, with the first level varying slowest. It reuses the row.
func (q *Query) rows(root *Binding) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		row := make(Row, len(q.Levels))
		var fill func(i int) bool
		fill = func(i int) bool {
			if i == len(row) {
				return yield(row)
			}
			level, parent := q.Levels[i], root
			if level.parent != q.Top {
				parent = row[level.parent.index]
			}
			for _, row[i] = range parent.Below[level.branch] {
				if !fill(i + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// fork gives the first two bindings in which different rows differ. They are elements of one collection.
func fork(a, b Row) (*Binding, *Binding) {
	i := 0
	for a[i] == b[i] {
		i++
	}
	return a[i], b[i]
}

package walk

import "github.com/stablekeys/terraform-provider-stablekeys/internal/limit"

// measure estimates what a binding adds to each of its rows, once its key and fields have been read.
func (q *Query) measure(b *Binding) {
	// Only a group's result can hold a row that may not exist.
	if !b.Certain() && !q.Group {
		return
	}
	for _, text := range b.keyTexts {
		b.bytes += q.keyCopies() * len(text)
	}
	for _, v := range b.values {
		b.bytes += limit.Size(v)
	}
	// Each binding is in a row, so this is the least that the result takes.
	q.leastBytes += float64(b.bytes)
	q.report.Refuse(limit.SizeSoFar(q.argument, q.leastBytes))
}

// keyCopies is how often each row's key counts toward the size of a result. A key is written twice, but
// the rows of a group share theirs.
func (q *Query) keyCopies() int {
	if q.Group {
		return 1
	}
	return 2
}

// rowBytes is the size of what all entries have alike.
func (q *Query) rowBytes() int {
	bytes := limit.AttrSize("")
	for _, piece := range q.key {
		bytes += q.keyCopies() * len(piece.text)
	}
	if q.shape == bare {
		return bytes
	}
	for _, f := range q.fields {
		bytes += limit.AttrSize(f.name)
	}
	return bytes + limit.ObjectSize
}

// tooMany refuses a result with too many rows, and reports whether it did.
func (q *Query) tooMany(rows float64) bool {
	f := limit.Entries(q.argument, rows)
	if f != nil && q.cutShort {
		f = limit.MoreEntries(q.argument)
	}
	return q.report.Refuse(f)
}

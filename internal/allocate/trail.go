package allocate

// A trail follows renames from name to name. It remembers where each name led, so that many keys which lead into
// one long chain cost no more than the chain.
type trail struct {
	next  map[string]string
	stops func(name string) bool
	ends  map[string]string
}

func newTrail(next map[string]string, stops func(name string) bool) trail {
	return trail{next: next, stops: stops, ends: map[string]string{}}
}

// follow gives the first name that stops the trail. Where none does, it gives the last name, or one of a circle.
func (t trail) follow(name string) string {
	var passed []string
	for !t.stops(name) && has(t.next, name) {
		if end, seen := t.ends[name]; seen {
			name = end
			break
		}
		t.ends[name] = name // If the trail comes round to this name again, it ends here.
		passed = append(passed, name)
		name = t.next[name]
	}
	for _, earlier := range passed {
		t.ends[earlier] = name
	}
	return name
}

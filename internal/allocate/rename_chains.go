package allocate

// renameChains follows renames from name to name: with a = "b" and b = "c", a leads to c, unless b is in use. It
// remembers where each name led, so that many keys which lead into one long chain cost no more than the chain.
type renameChains struct {
	next    map[string]string
	isInUse func(name string) bool
	ends    map[string]string
}

func newRenameChains(renamed map[string]string, isInUse func(name string) bool) renameChains {
	return renameChains{next: renamed, isInUse: isInUse, ends: map[string]string{}}
}

// follow gives the first name that is in use. Where none is, it gives the last name, or one of a circle.
func (c renameChains) follow(name string) string {
	var passed []string
	for !c.isInUse(name) && has(c.next, name) {
		if end, seen := c.ends[name]; seen {
			name = end
			break
		}
		c.ends[name] = name // If the chain comes round to this name again, it ends here.
		passed = append(passed, name)
		name = c.next[name]
	}
	for _, earlier := range passed {
		c.ends[earlier] = name
	}
	return name
}

// Package group sorts items into lists by a name that each has.
package group

// By gives the items of each name, in their order.
func By[Item any, Name comparable](items []Item, nameOf func(Item) Name) map[Name][]Item {
	groups := map[Name][]Item{}
	for _, item := range items {
		name := nameOf(item)
		groups[name] = append(groups[name], item)
	}
	return groups
}

// InOrder gives the lists that By gives, in the order of their first items. Output that is built from them is the
// same in every run.
func InOrder[Item any, Name comparable](items []Item, nameOf func(Item) Name) [][]Item {
	var groups [][]Item
	indexOf := map[Name]int{}
	for _, item := range items {
		name := nameOf(item)
		index, seen := indexOf[name]
		if !seen {
			index, groups = len(groups), append(groups, nil)
			indexOf[name] = index
		}
		groups[index] = append(groups[index], item)
	}
	return groups
}

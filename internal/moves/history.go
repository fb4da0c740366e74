package moves

import "slices"

// A Statement is a moved block. Its ends are counted from the module that holds it.
type Statement struct {
	From, To Address
	// Module is the path of calls to that module, without keys.
	Module Address
	// File and Line are its place in the source, if it is written already.
	File string
	Line int
}

// IsWhole reports whether the statement moves a resource or a module call with all its instances, under their keys.
// The engines take it so if neither end has a last key.
func (s Statement) IsWhole() bool {
	return s.From.Resource().Repeat == Single && s.To.Resource().Repeat == Single
}

// in gives the statement as it holds in one instance of its module, counted from the root.
func (s Statement) in(module Address) Statement {
	s.From, s.To = slices.Concat(module, s.From), slices.Concat(module, s.To)
	return s
}

// Apply gives the address to which the statement takes an object that its From covers.
func (s Statement) Apply(address Address) Address {
	moved := slices.Concat(s.To, address[len(s.From):])
	if s.IsWhole() {
		was, is := address[len(s.From)-1], &moved[len(s.To)-1]
		is.Repeat, is.Key = was.Repeat, was.Key
	}
	return moved
}

// A History is the moved blocks of a configuration. The zero value is empty.
type History struct {
	all               []Statement
	leaving, arriving map[end]Statement
	// crossings has the pairs of blocks between which a statement moves something, counted from the root.
	crossings map[[2]string]bool
}

// An end is one of a statement's, in the module that holds the statement.
type end struct {
	module, address string
	isWhole         bool
}

// Add records a statement.
func (h *History) Add(s Statement) {
	module := s.Module.Block()
	h.all = append(h.all, s)
	if h.leaving == nil {
		h.leaving, h.arriving, h.crossings = map[end]Statement{}, map[end]Statement{}, map[[2]string]bool{}
	}
	h.leaving[end{module, s.From.String(), s.IsWhole()}] = s
	h.arriving[end{module, s.To.String(), s.IsWhole()}] = s
	for i := range s.From {
		for j := range s.To {
			h.crossings[[2]string{Join(module, s.From[:i+1].Block()), Join(module, s.To[:j+1].Block())}] = true
		}
	}
}

// All gives the statements as they are written.
func (h *History) All() []Statement { return h.all }

// Join puts a module's path before an address in that module.
func Join(module, address string) string {
	if module == "" {
		return address
	}
	return module + "." + address
}

// Crosses reports whether a statement moves something from within one block to within another.
func (h *History) Crosses(from, to Address) bool {
	return h.crossings[[2]string{from.Block(), to.Block()}]
}

// Arriving gives the statement that ends just where s does, counted from the root as s is. The engines refuse two such
// statements as ambiguous.
func (h *History) Arriving(s Statement) (other Statement, found bool) {
	return find(h.arriving, s.To, s.IsWhole())
}

func find(ends map[end]Statement, address Address, isWhole bool) (Statement, bool) {
	if len(ends) == 0 {
		return Statement{}, false
	}
	for depth := range slices.Backward(address) {
		if s, ok := ends[end{address[:depth].Block(), address[depth:].String(), isWhole}]; ok {
			return s.in(address[:depth]), true
		}
	}
	return Statement{}, false
}

// Follow gives the address at which an object ends up, and the statements that take it there, counted from the root.
func (h *History) Follow(address Address) (Address, []Statement) {
	var path []Statement
	for {
		s, found := h.next(address)
		// The engines refuse a cycle, but source that is only read may have one.
		isRepeat := func(taken Statement) bool { return slices.Equal(taken.From, s.From) && slices.Equal(taken.To, s.To) }
		if !found || slices.ContainsFunc(path, isRepeat) {
			return address, path
		}
		address, path = s.Apply(address), append(path, s)
	}
}

// next gives the statement that moves an object first. As in the engines, the narrowest goes before those around it.
func (h *History) next(address Address) (Statement, bool) {
	for length := len(address); length > 0; length-- {
		if s, found := find(h.leaving, address[:length], false); found {
			return s, true
		}
		if s, found := find(h.leaving, address[:length].Whole(), true); found {
			return s, true
		}
	}
	return Statement{}, false
}

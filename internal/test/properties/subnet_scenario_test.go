package properties

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// All networks are 10.n.0.0/16 and all subnets 10.n.x.0 with a length of 23 or 24, so that the model needs
// no address library.

func (g gen) subnetScenario() scenario {
	network := &level{name: "network"}
	subnet := &level{name: "subnet", parent: network, steps: []string{"subnets"}}
	network.below = []*level{subnet}
	s, disjoint, length := scenario{data: make([]cty.Value, 1)}, g.oneIn(4), part{level: subnet, added: "prefix_length"}
	g.filter(network, true)
	g.filter(subnet, true, condition{part: length, wanted: []cty.Value{cty.StringVal("24")}})
	network.waits, subnet.waits = subnet.conditions != nil, network.conditions != nil
	g.declare(&s, network, append([]string{"base_cidr_block", "subnets"}, itemAttrs...))
	g.declare(&s, subnet, append([]string{"cidr_block", "netnum", "new_bits", "prefix_length"}, itemAttrs...))
	k := g.shape(&s, []*level{network, subnet}, true, length, part{level: subnet, added: "cidr_block"}, part{level: network, added: "base_cidr_block"})
	s.put(cty.BoolVal(disjoint), "disjoint")

	s.data[0] = g.collection(func() cty.Value {
		n, listed := g.upTo(9), g.oneIn(2)
		one := func() cty.Value {
			length := pick(g, 23, 24, 24)
			netnum := int64(g.upTo(120))
			block := cty.StringVal(fmt.Sprintf("10.%d.%d.0/%d", n, netnum<<(24-length), length))
			more := pick(g,
				[]pair{{"cidr_block", block}},
				[]pair{{"netnum", cty.NumberIntVal(netnum)}, {"new_bits", cty.NumberIntVal(int64(length - 16))}, {"cidr_block", cty.StringVal("")}},
				[]pair{{"netnum", cty.NumberIntVal(netnum)}, {"prefix_length", cty.StringVal(strconv.Itoa(length))}},
			)
			if !listed && g.oneIn(3) {
				return block
			}
			return g.object(append(more, pair{"name", cty.StringVal(g.name())}, pair{"on", g.flag()}, pair{"zone", g.zone()})...)
		}
		subnets := g.mapping
		if listed {
			subnets = func(element func() cty.Value) cty.Value { return g.sequence(element, true) }
		}
		return g.item(pair{"base_cidr_block", cty.StringVal(fmt.Sprintf("10.%d.0.0/16", n))}, pair{"subnets", subnets(one)})
	})

	s.expect = func(m *model, data []*cell) {
		var rows []row
		var bases []string
		for _, n := range m.named(network, data[0]) {
			m.failed = m.failed || n.attr("subnets") == nil
			subnets := m.named(subnet, m.follow(network, n.cell, true, "subnets"))
			base := cellText(n.value, "base_cidr_block")
			m.failed = m.failed || base == "?" || base == "False" || base == "" && len(subnets) > 0 || disjoint && slices.Contains(bases, base)
			if base != "" {
				bases = append(bases, base)
			}
			n.added = map[string]cty.Value{"base_cidr_block": cty.StringVal(base)}
			m.met = append(m.met, n.given)
			m.failed = m.failed || n.misspelt("base_cidr_block")
			stays, taken := m.passesLast(network, &n), map[int]bool{}
			if stays && subnets == nil {
				rows = append(rows, m.end(row{network: n}))
			}
			for _, one := range subnets {
				m.met = append(m.met, one.given)
				m.failed = m.failed || slices.ContainsFunc([]string{"cidr_block", "netnum", "new_bits", "prefix_length"}, one.misspelt)
				one.added = m.place(one.value, base, taken)
				if slices.ContainsFunc(subnet.conditions, func(c condition) bool { return c.added != "" }) {
					lookAtAll(one.cell, n.attr("base_cidr_block"))
				}
				if m.passesLast(subnet, &one) && stays {
					rows = append(rows, row{network: n, subnet: one})
				}
			}
		}
		m.collect(k, rows)
	}
	return s
}

func lookAtAll(cells ...*cell) {
	for _, c := range cells {
		if c != nil {
			c.look()
			lookAtAll(c.cells...)
		}
	}
}

// passesLast tries all of a level's conditions on an element that has already been checked.
func (m *model) passesLast(l *level, e *element) bool {
	passes := m.passes(l, e, onElement) && m.passes(l, e, onName) && m.passes(l, e, onAdded)
	m.failed = m.failed || passes && e.faulty && !l.waits
	return passes
}

// named gives the networks or subnets of a collection.
func (m *model) named(l *level, collection *cell) (elements []element) {
	subnets := l.parent != nil
	m.failed = m.failed || collection.scalar()
	collection.level = !l.indexed
	collection.table = collection.sequence()
	for i, c := range collection.cells {
		if c.value.IsNull() && !subnets {
			c.look()
			continue
		}
		e := m.fill(l, element{cell: m.normalized(l, c), given: c})
		if e.value.IsNull() {
			m.failed = true
			continue
		}
		if collection.mapping() {
			e.name = fixed(collection.names[i])
			e.keyed = true
			elements = append(elements, e)
			continue
		}
		if !collection.value.Type().IsSetType() {
			e.index = cty.NumberIntVal(int64(i))
		}
		name := m.follow(l, e.cell, false, "name")
		if text, ok := name.text(); !name.null() && (text != "" || !ok) {
			e.name = name.text
			elements = append(elements, e)
		} else if !subnets || cellText(c.value, "cidr_block")+cellText(c.value, "netnum") != "" {
			m.failed = true
		}
	}
	m.distinctNames(elements)
	return elements
}

// normalized gives an element as attributes and defaults see it: a subnet that is a CIDR is an object, and a
// blank that has a default is null.
func (m *model) normalized(l *level, c *cell) *cell {
	if l.attributes == nil && (l.defaults == 0 || m.data[l.defaults].null()) {
		return c
	}
	if c.value.Type() == cty.String && l.parent != nil {
		return &cell{value: cty.ObjectVal(map[string]cty.Value{"cidr_block": c.value}), names: []string{"cidr_block"}, cells: []*cell{c}, sources: []*cell{c}}
	}
	normal := cell{value: c.value, names: c.names, cells: slices.Clone(c.cells), sources: []*cell{c}}
	for i, name := range c.names {
		if l.defaults > 0 && slices.Contains(m.data[l.defaults].names, name) && c.cells[i].value.RawEquals(cty.StringVal("")) {
			normal.cells[i] = &cell{value: cty.NullVal(cty.String), sources: []*cell{c.cells[i]}}
		}
	}
	return &normal
}

// cellText spells an attribute: "" if it is left out, and "?" if it is no string or number.
func cellText(v cty.Value, name string) string {
	c := newCell(v).attr(name)
	if c == nil || c.null() {
		return ""
	}
	if text, ok := c.text(); ok {
		return text
	}
	return "?"
}

func (m *model) place(subnet cty.Value, base string, taken map[int]bool) map[string]cty.Value {
	var n, third, length int
	block, _ := newCell(subnet).text()
	if mapLike(subnet) {
		block = cellText(subnet, "cidr_block")
	}
	if _, err := fmt.Sscanf(base, "10.%d.", &n); err == nil && block == "" {
		netnum, badNetnum := strconv.Atoi(cellText(subnet, "netnum"))
		size, badSize := strconv.Atoi(cellText(subnet, "new_bits") + cellText(subnet, "prefix_length"))
		if size < 16 {
			size += 16
		}
		if badNetnum == nil && badSize == nil {
			block = fmt.Sprintf("10.%d.%d.0/%d", n, netnum<<(24-size), size)
		}
	}
	if _, err := fmt.Sscanf(block, "10.%d.%d.0/%d", &n, &third, &length); err != nil {
		m.failed = true
		return map[string]cty.Value{"cidr_block": cty.StringVal(""), "prefix_length": cty.Zero}
	}
	for i := range 1 << (24 - length) {
		m.failed, taken[third+i] = m.failed || taken[third+i], true
	}
	return map[string]cty.Value{"cidr_block": cty.StringVal(block), "prefix_length": cty.NumberIntVal(int64(length))}
}

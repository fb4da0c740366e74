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
	network, subnet := &level{name: "network", where: g.oneIn(4)}, &level{name: "subnet", where: g.oneIn(4), steps: []string{"subnets"}}
	network.below = []*level{subnet}
	k, disjoint := g.keying([]*level{network, subnet}, true), g.oneIn(4)
	options := k.options()
	options["disjoint"] = cty.BoolVal(disjoint)

	networks := g.collection(func() cty.Value {
		n, listed := g.upTo(9), g.oneIn(2)
		one := func() cty.Value {
			length := pick(g, 23, 24, 24)
			netnum := int64(g.upTo(30))
			block := cty.StringVal(fmt.Sprintf("10.%d.%d.0/%d", n, netnum<<(24-length), length))
			more := pick(g,
				[]pair{{"cidr_block", block}},
				[]pair{{"netnum", cty.NumberIntVal(netnum)}, {"new_bits", cty.NumberIntVal(int64(length - 16))}, {"cidr_block", cty.StringVal("")}},
				[]pair{{"netnum", cty.NumberIntVal(netnum)}, {"prefix_length", cty.StringVal(strconv.Itoa(length))}},
			)
			if !listed && g.oneIn(3) {
				return block
			}
			return g.object(append(more, pair{"name", cty.StringVal(g.name())}, pair{"on", cty.BoolVal(!g.oneIn(4))})...)
		}
		subnets := g.mapping
		if listed {
			subnets = func(element func() cty.Value) cty.Value { return g.sequence(element, true) }
		}
		return g.item(pair{"base_cidr_block", cty.StringVal(fmt.Sprintf("10.%d.0.0/16", n))}, pair{"subnets", subnets(one)})
	})

	return scenario{
		data:     []cty.Value{networks},
		settings: []cty.Value{cty.ObjectVal(options)},
		expect: func(m *model, data []*cell) {
			var rows []row
			var bases []string
			added := map[*cell]map[string]cty.Value{}
			for _, n := range m.named(data[0], false) {
				m.failed = m.failed || n.attr("subnets") == nil
				subnets := m.named(m.follow(n.cell, true, "subnets"), true)
				base := cellText(n.value, "base_cidr_block")
				m.failed = m.failed || base == "?" || base == "False" || base == "" && len(subnets) > 0 || disjoint && slices.Contains(bases, base)
				if base != "" {
					bases = append(bases, base)
				}
				taken := map[int]bool{}
				for _, s := range subnets {
					added[s.cell] = m.place(s.value, base, taken)
				}
				if !m.passes(network, n.cell) {
					continue
				}
				for _, s := range subnets {
					if m.passes(subnet, s.cell) {
						rows = append(rows, row{network: n, subnet: s})
					}
				}
			}
			m.collect(k, rows, func(r row) map[string]cty.Value { return added[r[subnet].cell] })
		},
	}
}

// named gives the networks or subnets of a collection.
func (m *model) named(collection *cell, subnets bool) (elements []element) {
	m.failed = m.failed || collection.scalar()
	collection.level = true
	for i, c := range collection.cells {
		if c.value.IsNull() {
			m.failed = m.failed || subnets
			c.look()
			continue
		}
		if collection.mapping() {
			elements = append(elements, element{c, fixed(collection.names[i])})
			continue
		}
		name := m.follow(c, false, "name")
		if text, ok := name.text(); !name.null() && (text != "" || !ok) {
			elements = append(elements, element{c, name.text})
		} else if !subnets {
			m.failed = true
		}
	}
	m.distinctNames(elements)
	return elements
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
		return map[string]cty.Value{}
	}
	for i := range 1 << (24 - length) {
		m.failed, taken[third+i] = m.failed || taken[third+i], true
	}
	return map[string]cty.Value{"cidr_block": cty.StringVal(block), "base_cidr_block": cty.StringVal(base), "prefix_length": cty.NumberIntVal(int64(length))}
}

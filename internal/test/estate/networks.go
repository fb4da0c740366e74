package estate

import (
	"fmt"
	"strconv"
)

// Networks takes some networks of five resources, each with an instance in every zone, from count to for_each. Only
// the subnets have a value of their own, and a tag of theirs changes. The tables and the addresses are known only
// by what refers to them.
func Networks(networks, zones int) Change {
	var c Change
	for n := range networks {
		c.addResource(n, zones, "subnet")
		c.addResource(n, zones, "table")
		c.addResource(n, zones, "address")
		c.addResource(n, zones, "link", "subnet", "table")
		c.addResource(n, zones, "gateway", "link", "address")
	}
	return c
}

func (c *Change) addResource(network, zones int, name string, reads ...string) {
	for i := range zones {
		being := func(name string) string { return fmt.Sprintln(name, network, i) }
		old := Instance{Being: being(name), Block: fmt.Sprint(name, network), Key: strconv.Itoa(i), Forcing: map[string]Value{}}
		for _, other := range reads {
			old.Forcing[other] = Value{IDOf: being(other)}
		}
		next := old
		next.Key = fmt.Sprintf(`"zone%x"`, uint32(i)*2654435761) // The names sort in another order than the list's.
		if name == "subnet" {
			old.Forcing["block"] = Value{Text: fmt.Sprintf("fd00:%x:%x::/64", network, i)}
			old.Updatable = map[string]Value{"stage": {Text: "old"}}
			next.Updatable = map[string]Value{"stage": {Text: "new"}}
		}
		c.Before, c.After = append(c.Before, old), append(c.After, next)
	}
}

package estate

import (
	"fmt"
	"strconv"
)

// Chain takes n instances of five resources from count to for_each. Only the subnets have a value of their own, and
// a tag of theirs changes. The tables and the addresses are known only by what refers to them.
func Chain(n int) Change {
	var c Change
	for _, block := range []struct {
		name  string
		reads []string
	}{{"subnet", nil}, {"table", nil}, {"address", nil}, {"link", []string{"subnet", "table"}}, {"gateway", []string{"link", "address"}}} {
		for i := range n / 5 {
			old := Instance{Being: fmt.Sprint(block.name, i), Block: block.name, Key: strconv.Itoa(i), Forcing: map[string]Value{}}
			for _, other := range block.reads {
				old.Forcing[other] = Value{IDOf: fmt.Sprint(other, i)}
			}
			next := old
			next.Key = fmt.Sprintf(`"zone%x"`, uint32(i)*2654435761) // The names sort in another order than the list's.
			if block.name == "subnet" {
				old.Forcing["block"] = Value{Text: fmt.Sprintf("10.%d.%d.0/24", i/256, i%256)}
				old.Updatable, next.Updatable = map[string]Value{"stage": {Text: "old"}}, map[string]Value{"stage": {Text: "new"}}
			}
			c.Before, c.After = append(c.Before, old), append(c.After, next)
		}
	}
	return c
}

// Package estate generates live resources and a change to their keys, and knows which object is truly which. It
// gives each change as a model of the engine would plan it, and as configurations for a real one.
package estate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Change takes an estate from one configuration to another. Each lists instances after those that they read.
type Change struct{ Before, After []Instance }

// An Instance is one of terraform_data.
type Instance struct {
	// Being is what the instance stands for. It is the same before and after exactly if the object should be kept.
	Being string
	Block string
	// Key is as HCL spells it: 0, or "web" with its quotes. It is empty in a block with one instance.
	Key string
	// Forcing goes in triggers_replace, and Updatable in input.
	Forcing, Updatable map[string]Value
}

// A Value is a text, or else the id of another being.
type Value struct{ Text, IDOf string }

// Address gives the instance's address.
func (i Instance) Address() string {
	if i.Key == "" {
		return "terraform_data." + i.Block
	}
	return "terraform_data." + i.Block + "[" + i.Key + "]"
}

// Truth gives the new address of each object that should be kept, by its old one, where the two differ.
func (c Change) Truth() map[string]string {
	now, truth := addresses(c.After), map[string]string{}
	for _, old := range c.Before {
		if address, kept := now[old.Being]; kept && address != old.Address() {
			truth[old.Address()] = address
		}
	}
	return truth
}

func addresses(instances []Instance) map[string]string {
	byBeing := map[string]string{}
	for _, i := range instances {
		byBeing[i.Being] = i.Address()
	}
	return byBeing
}

// HCL gives the configuration of some instances.
func HCL(instances []Instance) string {
	at := addresses(instances)
	object := func(values map[string]Value) string {
		if len(values) == 0 {
			return "null"
		}
		var parts []string
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if v := values[name]; v.IDOf != "" {
				parts = append(parts, fmt.Sprintf("%s = %s.id", name, at[v.IDOf]))
			} else {
				parts = append(parts, fmt.Sprintf("%s = %q", name, v.Text))
			}
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}

	var config strings.Builder
	for start, end := 0, 0; start < len(instances); start = end {
		first := instances[start]
		var rows, keys []string
		for end = start; end < len(instances) && instances[end].Block == first.Block; end++ {
			i := instances[end]
			keys = append(keys, i.Key)
			rows = append(rows, fmt.Sprintf("    %s = { forcing = %s, updatable = %s }\n", cmp.Or(i.Key, "0"), object(i.Forcing), object(i.Updatable)))
		}
		repeat, key := fmt.Sprintf("count = %d", len(keys)), "count.index"
		if first.Key == "" {
			repeat, key = "", "0"
		} else if strings.HasPrefix(first.Key, `"`) {
			repeat, key = "for_each = toset(["+strings.Join(keys, ", ")+"])", "each.key"
		}
		fmt.Fprintf(&config, "locals {\n  %s = {\n%s  }\n}\n", first.Block, strings.Join(rows, ""))
		fmt.Fprintf(&config, "resource \"terraform_data\" %[1]q {\n  %[2]s\n  triggers_replace = local.%[1]s[%[3]s].forcing\n  input = local.%[1]s[%[3]s].updatable\n}\n", first.Block, repeat, key)
	}
	return config.String()
}

package properties

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/ops"
)

// A spot is a value in the data of a trial.
type spot struct {
	*cell
	holder *cell
	// attr is the attribute that holds the value, or the list that it is in.
	attr string
	// joins are those whose collection it is in.
	joins []*join
}

// A slip is something that people do to their input. It gives the cell to change and what to put there, or nil if
// it cannot happen at this spot.
type slip func(tr trial, at spot) (*cell, func() cty.Value)

var slips = map[string]slip{
	"a look-alike attribute":  lookAlikeAttribute,
	"letter case":             otherCase,
	"outer spaces":            outerSpaces,
	"an empty row":            addedEmptyRow,
	"another word for a bool": otherWord,
}

// Take a call that works, and spoil something that decides its keys: it gives the same keys, or an error.
func TestSpoiltInputNeverGivesOtherKeysInSilence(t *testing.T) {
	forTrials(t, isWalk, func(g gen, op *ops.Operation) bool {
		g.choosy = true
		tr := newTrial(g, op)
		before, faults := tr.call(tr.data)
		if faults.Any() {
			return false
		}
		spots, tried := tr.spots(), false
		for _, name := range slices.Sorted(maps.Keys(slips)) {
			possible := slices.DeleteFunc(slices.Clone(spots), func(at spot) bool {
				target, _ := slips[name](tr, at)
				return target == nil
			})
			if len(possible) == 0 {
				continue
			}
			tried = true
			target, spoilt := slips[name](tr, pick(g, possible...))
			after, faults := tr.call(tr.with(map[*cell]cty.Value{target: spoilt()}))
			if !faults.Any() && !slices.Equal(keysOf(before), keysOf(after)) {
				tr.Fatalf("%s gave other keys", name)
			}
		}
		return tried && before.LengthInt() > 0
	})
}

// spots gives what the model read of the input and of the joins' collections.
func (tr trial) spots() (spots []spot) {
	for i, root := range tr.cells {
		var joins []*join
		for _, l := range tr.levels {
			if l.join != nil && l.join.from == i {
				joins = append(joins, l.join)
			}
		}
		if i > 0 && joins == nil {
			continue
		}
		attrs := map[*cell]string{}
		root.each(func(holder *cell, name string, c *cell) bool {
			attrs[c] = name
			if holder != nil && holder.names == nil {
				attrs[c] = attrs[holder]
			}
			if c.read && !c.value.IsNull() {
				spots = append(spots, spot{cell: c, holder: holder, attr: attrs[c], joins: joins})
			}
			return true
		})
	}
	return spots
}

// generatedAttr matches the generators' attributes, and no name of an element.
var generatedAttr = regexp.MustCompile(`^(name|tag|on|zone|labels|data|kids|boss|groups|subnets|one|two|many|maybe|marks|team|cost|odd name|(items|initems|left|right)\d)$`)

func lookAlikeAttribute(tr trial, at spot) (*cell, func() cty.Value) {
	if at.holder == nil || at.holder.names == nil || !generatedAttr.MatchString(at.attr) {
		return nil, nil
	}
	return at.holder, func() cty.Value {
		attrs := at.holder.value.AsValueMap()
		delete(attrs, at.attr)
		attrs[pick(tr.gen, misspellings(at.attr)...)] = at.value
		return cty.ObjectVal(attrs)
	}
}

// text gives the text at a spot, if it is one that a slip in its spelling must not hide.
func (at spot) text() (string, bool) {
	if at.value.Type() != cty.String {
		return "", false
	}
	return at.value.AsString(), at.value.AsString() != ""
}

func otherCase(tr trial, at spot) (*cell, func() cty.Value) {
	text, ok := at.text()
	compared := slices.Contains([]string{"on", "zone", "labels", "boss", "groups", "one", "two", "many", "maybe"}, at.attr)
	upper := strings.ToUpper(text)
	// Without ignore_case, a name in other letters is another name. Some conditions name "Q" itself.
	if !ok || !tr.ignoreCase && (!compared || upper == "Q" || tr.hasNode(upper)) {
		return nil, nil
	}
	return at.cell, func() cty.Value { return cty.StringVal(upper) }
}

// hasNode reports whether an element of the input has a name.
func (tr trial) hasNode(name string) bool {
	nodes := tr.cells[0]
	return slices.Contains(nodes.names, name) || slices.ContainsFunc(nodes.cells, func(node *cell) bool {
		own := node.unread().attr("name")
		return own != nil && own.value.RawEquals(cty.StringVal(name))
	})
}

func outerSpaces(tr trial, at spot) (*cell, func() cty.Value) {
	text, ok := at.text()
	if !ok || tr.namesTurnPairs && (at.attr == "name" || at.attr == "") {
		return nil, nil
	}
	return at.cell, func() cty.Value { return cty.StringVal(pick(tr.gen, " "+text, text+" ", text+"\u00a0", text+"\r")) }
}

func addedEmptyRow(_ trial, at spot) (*cell, func() cty.Value) {
	if !at.table || len(at.cells) == 0 || !slices.Contains(at.cells[0].names, "name") || len(at.cells[0].names) < 2 {
		return nil, nil
	}
	return at.cell, func() cty.Value { return cty.TupleVal(append(at.value.AsValueSlice(), emptyRow(at.cells[0].names))) }
}

func otherWord(tr trial, at spot) (*cell, func() cty.Value) {
	// A join compares names, and knows no words for a bool.
	if at.attr != "on" || at.value.Type() != cty.Bool || slices.ContainsFunc(at.joins, func(j *join) bool { return j.alsoOn }) {
		return nil, nil
	}
	return at.cell, func() cty.Value {
		if at.value.True() {
			return pick(tr.gen, append(stringsOf([]string{"TRUE", "Yes", "y", "on", "1"}).AsValueSlice(), cty.NumberIntVal(1))...)
		}
		return pick(tr.gen, append(stringsOf([]string{"FALSE", "No", " n", "off", "0"}).AsValueSlice(), cty.Zero)...)
	}
}

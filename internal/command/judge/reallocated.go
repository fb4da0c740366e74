package judge

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// A turnover is the allocations that a plan adds, or those that it destroys.
type turnover struct {
	// byValue has one of them for each value that they give, and byBlock for each block.
	byValue, byBlock map[string]*plan.Object
}

func (t *turnover) add(o *plan.Object, values map[string]string) {
	if t.byValue == nil {
		t.byValue, t.byBlock = map[string]*plan.Object{}, map[string]*plan.Object{}
	}
	t.byBlock[o.Address.Block()] = o
	for _, text := range values {
		t.byValue[text] = o
	}
	delete(t.byValue, "") // That stands for an unknown.
}

// reallocated finds the objects that are replaced because an allocation starts with no memory, or is gone.
func reallocated(p *plan.Plan) []Finding {
	var added, destroyed turnover
	for _, o := range p.Objects {
		if o.Allocation != nil && (o.Action == plan.Create || o.Action == plan.Replace) {
			added.add(o, o.Allocation.After)
		}
		if o.Allocation != nil && (o.Action == plan.Delete || o.Action == plan.Replace) {
			destroyed.add(o, o.Allocation.Before)
		}
	}
	var found []Finding
	for _, o := range p.Objects {
		gets, loses := forcedChanges(o)
		if from := destroyed.source(loses); from != nil {
			found = append(found, Finding{
				Kind: Reallocated, Address: o.Name, Other: from.Name,
				Problem: fmt.Sprintf("is replaced, as %s is destroyed with its memory", from.Name),
				Cure: "If the allocation was renamed or moved, run stablekeys moves. Otherwise keep it, " +
					"or give its readers the values that they have.",
			})
		} else if from := cmp.Or(added.source(gets), added.referredToBy(o, gets)); from != nil {
			found = append(found, Finding{
				Kind: Reallocated, Address: o.Name, Other: from.Name,
				Problem: fmt.Sprintf("is replaced, as the new %s gives it another value", from.Name),
				Cure:    "Run stablekeys moves, which starts the allocation from the live values.",
			})
		}
	}
	return found
}

func (t *turnover) source(leaves []plan.Leaf) *plan.Object {
	for _, leaf := range leaves {
		if o := t.byValue[leaf.Text]; o != nil {
			return o
		}
	}
	return nil
}

// referredToBy finds an allocation that a forcing argument names. That shows a reader whose value is only worked out
// from the allocation's, or is unknown. An argument that still has one of the allocation's values changes for another reason.
func (t *turnover) referredToBy(o *plan.Object, gets []plan.Leaf) *plan.Object {
	if o.Action != plan.Replace || len(gets) > 0 && t.source(o.After) != nil {
		return nil
	}
	for _, name := range o.Forcing {
		for _, reference := range o.Configured[name] {
			if found := t.byBlock[strings.TrimPrefix(o.Address.Module().Block()+"."+reference, ".")]; found != nil {
				return found
			}
		}
	}
	return nil
}

package walk

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
)

// A linkSearch looks for a node of a tree that has the attribute which the option children or parent names.
// If none has it, the option is most likely misspelt, and the tree would be flat.
type linkSearch struct {
	// option is "children" or "parent", and steps is its value as it was written.
	option string
	steps  pattern.Attrs
	// lacking says that some node is sure to lack the attribute, and found that one has it, or may have.
	lacking, found bool
}

// searchFor starts a search. It is nil if there is no such option, or a "?" lets every node lack the attribute.
func searchFor(option string, steps pattern.Attrs) *linkSearch {
	if steps == nil || slices.ContainsFunc(steps, func(step pattern.Attr) bool { return step.Optional }) {
		return nil
	}
	return &linkSearch{option: option, steps: steps}
}

func (s *linkSearch) failed() bool { return s.lacking && !s.found }

// noteLink shows a node to the level's search as the input has it, before any condition can leave it out.
func (l *Level) noteLink(b *Binding) {
	search := l.linkSearch
	if search == nil || search.found {
		return
	}
	_, missing := b.follow(b.node, search.steps, false)
	search.found = missing == nil && !b.node.Value.IsNull()
	search.lacking = search.lacking || b.Certain()
}

// missingLinkFault gives the fault of an input in which the search has found nothing.
func (l *Level) missingLinkFault(root *Binding) *fault.Fault {
	search := l.linkSearch
	if search == nil || !search.failed() {
		return nil
	}
	// A node's own fault, such as a look-alike of the attribute, says more.
	if root.report().Faults.Any() {
		return nil
	}
	return fault.At(root.node.Place, "has no node with the attribute %q, so every node would be a root. Correct the option %s or, if that may be so, write %[2]s = %q.",
		search.steps, search.option, l.links)
}

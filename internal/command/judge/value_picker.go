package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// A valuePicker picks the few values that help a person to answer a question. It never shows a secret.
type valuePicker struct {
	*review
	// secrets has every text that is sensitive anywhere in the plan: a provider may copy one without its mark.
	secrets map[string]bool
	// frequency counts the deleted objects that have each value. The rarest say most.
	frequency map[plan.PlacedText]int
}

func (r *review) newValuePicker() valuePicker {
	p := valuePicker{r, map[string]bool{}, map[plan.PlacedText]int{}}
	for _, o := range r.Facts.Objects {
		for _, leaves := range [][]plan.Leaf{o.Before, o.After} {
			for _, leaf := range leaves {
				if leaf.Secret {
					p.secrets[leaf.Text] = true
				}
			}
		}
		if facts.Deleted(o) {
			for _, leaf := range o.Before {
				p.frequency[leaf.PlacedText()]++
			}
		}
	}
	return p
}

// of gives some arguments of the deleted object. Where its only candidate has another text, that follows an arrow.
func (p valuePicker) of(q *question) []string {
	const mostChanged, most = 2, 4
	to := q.objects[0]
	leaves := slices.DeleteFunc(slices.Clone(q.from.Before), func(leaf plan.Leaf) bool { return !p.isShown(q, leaf) })
	slices.SortStableFunc(leaves, func(a, b plan.Leaf) int {
		return cmp.Or(p.frequency[a.PlacedText()]-p.frequency[b.PlacedText()], cmp.Compare(showingOrder(a), showingOrder(b)))
	})
	var changed, same []string
	for _, leaf := range leaves {
		line := spellPlace(leaf.Place) + " = " + spellText(leaf.Text)
		planned := to.Planned.Values[leaf.Place]
		switch {
		case !q.isSole() || has(to.After, leaf.PlacedText()):
			same = append(same, line)
		case len(planned) != 1, planned[0].Kind != facts.Literal:
		case !p.secrets[planned[0].Text]:
			changed = append(changed, line+" -> "+spellText(planned[0].Text))
		}
	}
	lines := slices.Concat(changed[:min(len(changed), mostChanged)], same)
	return lines[:min(len(lines), most)]
}

// showingOrder puts names first, and numbers and flags last.
func showingOrder(leaf plan.Leaf) int {
	switch {
	case isName(leaf.Place):
		return 0
	case facts.IsNumberOrFlag(leaf.Text):
		return 2
	default:
		return 1
	}
}

// isShown reports whether a prior leaf is an argument that every candidate's block sets, and is no secret.
//
// A state may lack the marks of its values. So the leaf is hidden too where a candidate has a secret in that attribute
// and not this very text.
func (p valuePicker) isShown(q *question, leaf plan.Leaf) bool {
	if leaf.Blank || p.secrets[leaf.Text] {
		return false
	}
	name := plan.Attribute(leaf.Place)
	isSecret := func(other plan.Leaf) bool { return other.Secret && plan.Attribute(other.Place) == name }
	return !slices.ContainsFunc(q.objects, func(to *facts.Object) bool {
		if _, configured := to.Configured[name]; !configured {
			return true
		}
		return slices.ContainsFunc(to.After, isSecret) && !has(to.After, leaf.PlacedText())
	})
}

func lastStep(place string) string {
	parent := plan.Parent(place)
	if parent == "" {
		return place
	}
	return place[len(parent)+1:]
}

func spellPlace(place string) string {
	switch parent, last := plan.Parent(place), lastStep(place); {
	case parent == "":
		return last
	case hclsyntax.ValidIdentifier(last):
		return spellPlace(parent) + "." + last
	default:
		return spellPlace(parent) + "[" + spellText(last) + "]"
	}
}

func spellText(text string) string {
	const longest = 60
	if facts.IsNumberOrFlag(text) {
		return text
	}
	if len(text) > longest {
		return fault.Literal(strings.ToValidUTF8(text[:longest], "")) + "..."
	}
	return fault.Literal(text)
}

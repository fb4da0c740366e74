package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An owner is the object that a provider made a value for, such as an id. Whatever else holds it refers to that object.
type owner struct {
	// object is nil if several have the value.
	object    *object
	attribute string
	// fromArguments says that the value only repeats what the configuration gave, so no guess can falsify it.
	fromArguments bool
}

// A held is a leaf of an old object, with the objects that it refers to.
type held struct {
	plan.Leaf
	refs []*object
	// whole is the owner's attribute, if the text is that and nothing more.
	whole string
}

// shortestEmbedded is the length from which an id is looked for inside a longer text.
const shortestEmbedded = 6

// readOwners finds which attributes the providers generate, who owns each such value, and what each old leaf refers to.
func (w *world) readOwners() {
	w.generated, w.owners = map[attribute]bool{}, map[string]owner{}
	for _, o := range w.objects {
		for _, leaf := range o.After {
			if _, configured := o.Configured[leaf.Place]; leaf.Unknown && !configured && plan.Parent(leaf.Path) == "" {
				w.generated[attribute{o.Type(), leaf.Place}] = true
			}
		}
	}
	for _, o := range w.objects {
		for _, leaf := range o.Before {
			if o.isOld() && !leaf.Blank && !leaf.InList() && (leaf.Place == "id" || w.generated[attribute{o.Type(), leaf.Place}]) {
				w.addOwner(o, leaf)
			}
		}
	}
	for _, o := range w.objects {
		o.held = make(map[string][]held, len(o.Before))
		for _, leaf := range o.Before {
			if !leaf.Blank {
				refs, whole := w.refsIn(leaf.Text, o)
				o.held[leaf.Place] = append(o.held[leaf.Place], held{leaf, refs, whole})
			}
		}
	}
}

func (w *world) addOwner(o *object, leaf plan.Leaf) {
	earlier, taken := w.owners[leaf.Text]
	switch {
	case leaf.Place == "id" && earlier.attribute == "id":
		// A bucket and its policy have one id, which is the name in their arguments.
		w.owners[leaf.Text] = owner{attribute: "id", fromArguments: w.repeatsArgument(o, leaf)}
	case leaf.Place == "id":
		w.owners[leaf.Text] = owner{object: o, attribute: "id"}
	case earlier.attribute == "id" || earlier.object == o || earlier.fromArguments:
	case w.repeatsArgument(o, leaf):
		w.owners[leaf.Text] = owner{fromArguments: true}
	case taken:
		w.owners[leaf.Text] = owner{}
	default:
		w.owners[leaf.Text] = owner{object: o, attribute: leaf.Place}
	}
}

func (w *world) repeatsArgument(o *object, leaf plan.Leaf) bool {
	return slices.ContainsFunc(o.Before, func(other plan.Leaf) bool {
		return other.Text == leaf.Text && other.Place != leaf.Place && !w.isGenerated(o, other.Place)
	})
}

func (w *world) isGenerated(o *object, place string) bool {
	return w.generated[attribute{o.Type(), plan.Attribute(place)}]
}

// refsIn gives the old objects, other than its holder, whose ids a text has. If the text is all one generated value,
// it gives that attribute's name too.
func (w *world) refsIn(text string, holder *object) (refs []*object, whole string) {
	if own := w.owners[text]; own.object != nil {
		if own.object == holder {
			return nil, ""
		}
		return []*object{own.object}, own.attribute
	}
	endsID := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	for token := range strings.FieldsFuncSeq(text, endsID) {
		for _, id := range w.idsIn(token) {
			if own := w.owners[id].object; own != holder && !slices.Contains(refs, own) {
				refs = append(refs, own)
			}
		}
	}
	return refs, ""
}

// idsIn finds the ids in a token such as "peer-vpc-0a1b2c-main", where hyphens both join an id's parts and end it.
func (w *world) idsIn(token string) []string {
	const mostParts = 6
	var ids []string
	bounds := []int{-1}
	for i, r := range token {
		if r == '-' || r == '_' {
			bounds = append(bounds, i)
		}
	}
	bounds = append(bounds, len(token))
	for first := 0; first < len(bounds)-1; first++ {
		for last := min(first+mostParts, len(bounds)-1); last > first; last-- {
			id := token[bounds[first]+1 : bounds[last]]
			if own := w.owners[id]; len(id) >= shortestEmbedded && own.object != nil && own.attribute == "id" {
				ids, first = append(ids, id), last-1
				break
			}
		}
	}
	return ids
}

// holdsGeneratedSecret reports whether a provider has made a secret for an old object, such as a password.
func (w *world) holdsGeneratedSecret(old, heir *object) bool {
	return slices.ContainsFunc(old.Before, func(leaf plan.Leaf) bool {
		_, configured := heir.Configured[plan.Attribute(leaf.Place)]
		return leaf.Secret && !leaf.Blank && !configured && w.isGenerated(old, leaf.Place) && !w.repeatsArgument(old, leaf)
	})
}

package facts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// An owner is the object that a provider made a value for, such as an id. Whatever else holds it refers to that object.
type owner struct {
	// object is nil if several have the value.
	object    *Object
	attribute string
	// fromArguments says that the value only repeats what the configuration gave, so no guess can falsify it.
	fromArguments bool
	isSecret      bool
}

// shortestEmbedded is the length from which an id is looked for inside a longer text.
const shortestEmbedded = 6

// readOwners finds which attributes the providers generate, and who owns each such value.
func (f *Facts) readOwners() {
	f.generated, f.owners = map[attribute]bool{}, map[string]owner{}
	for _, o := range f.Objects {
		for _, leaf := range o.After {
			if !leaf.Unknown || plan.Parent(leaf.Path) != "" {
				continue
			}
			if _, configured := o.Configured[leaf.Place]; !configured {
				f.generated[attribute{o.Type(), leaf.Place}] = true
			}
		}
	}
	for _, o := range f.Objects {
		for _, leaf := range o.Before {
			if leaf.Blank || leaf.InList() {
				continue
			}
			if o.Prior != nil && f.isOwnable(o, leaf) {
				f.addOwner(o, leaf)
			}
		}
	}
}

// isOwnable reports whether others can be taken to have read a value from an object. That a cluster's storage is 1 does
// not make every other 1 a reference to it.
func (f *Facts) isOwnable(o *Object, leaf plan.Leaf) bool {
	if leaf.Place == "id" {
		return true
	}
	isCommon := len(leaf.Text) < shortestEmbedded && IsNumberOrFlag(leaf.Text)
	return !isCommon && f.generated[attribute{o.Type(), leaf.Place}]
}

// addOwner notes that an object has a generated value. An id outranks any other attribute. A value that two objects
// have generated has no owner, since a third that holds it could refer to either.
func (f *Facts) addOwner(o *Object, leaf plan.Leaf) {
	earlier, taken := f.owners[leaf.Text]
	switch {
	case leaf.Place == "id" && earlier.attribute == "id":
		// A bucket and its policy have one id, which is the name in their arguments.
		f.owners[leaf.Text] = owner{attribute: "id", fromArguments: f.repeatsArgument(o, leaf)}
	case leaf.Place == "id":
		f.owners[leaf.Text] = owner{object: o, attribute: "id"}
	case earlier.attribute == "id", earlier.object == o, earlier.isSecret:
	case f.isGeneratedSecret(o, leaf):
		// No configuration has this by chance. Whatever else has it, even as an output, has read it from here.
		f.owners[leaf.Text] = owner{object: o, attribute: leaf.Place, isSecret: true}
	case earlier.fromArguments:
	case f.repeatsArgument(o, leaf):
		f.owners[leaf.Text] = owner{fromArguments: true}
	case taken:
		f.owners[leaf.Text] = owner{}
	default:
		f.owners[leaf.Text] = owner{object: o, attribute: leaf.Place}
	}
}

func (f *Facts) repeatsArgument(o *Object, leaf plan.Leaf) bool {
	return slices.ContainsFunc(o.Before, func(other plan.Leaf) bool {
		isCopy := other.Text == leaf.Text && other.Place != leaf.Place
		return isCopy && !f.IsGenerated(o, other.Place)
	})
}

// IsGenerated reports whether some plan has left the attribute of a place to the provider, in an object of this type.
func (f *Facts) IsGenerated(o *Object, place string) bool {
	return f.generated[attribute{o.Type(), plan.Attribute(place)}]
}

// IsArgument reports whether the value at a place comes from the configuration, as far as the plan shows.
func (f *Facts) IsArgument(o *Object, place string) bool {
	if _, configured := o.Configured[plan.Attribute(place)]; configured {
		return true
	}
	return place != "id" && !f.IsGenerated(o, place)
}

// IsOwned reports whether a text is a value that a provider made for one object.
func (f *Facts) IsOwned(text string) bool { return f.owners[text].object != nil }

// RefsIn gives the objects, other than its holder, whose ids a text has. If the text is all one generated value,
// it gives that attribute's name too.
func (f *Facts) RefsIn(text string, holder *Object) (refs []*Object, whole string) {
	if own := f.owners[text]; own.object != nil {
		if own.object == holder {
			return nil, ""
		}
		return []*Object{own.object}, own.attribute
	}
	if len(text) < shortestEmbedded {
		return nil, ""
	}
	for token := range strings.FieldsFuncSeq(text, endsID) {
		for _, id := range f.idsIn(token) {
			if own := f.owners[id].object; own != holder && !slices.Contains(refs, own) {
				refs = append(refs, own)
			}
		}
	}
	return refs, ""
}

func joinsID(r rune) bool { return r == '-' || r == '_' }

func endsID(r rune) bool { return !joinsID(r) && !unicode.In(r, unicode.Letter, unicode.Digit) }

// idsIn finds the ids in a token such as "peer-vpc-0a1b2c-main", where hyphens both join an id's parts and end it.
func (f *Facts) idsIn(token string) []string {
	const mostParts = 6
	var ids []string
	bounds := []int{-1}
	for i, r := range token {
		if joinsID(r) {
			bounds = append(bounds, i)
		}
	}
	bounds = append(bounds, len(token))
	for first := 0; first < len(bounds)-1; first++ {
		for last := min(first+mostParts, len(bounds)-1); last > first; last-- {
			if id := token[bounds[first]+1 : bounds[last]]; f.isID(id) {
				ids, first = append(ids, id), last-1
				break
			}
		}
	}
	return ids
}

func (f *Facts) isID(text string) bool {
	if len(text) < shortestEmbedded {
		return false
	}
	own := f.owners[text]
	return own.object != nil && own.attribute == "id"
}

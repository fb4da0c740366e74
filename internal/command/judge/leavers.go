package judge

import (
	"slices"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/facts"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/identity"
)

// leaverAndJoiner is where two keys are not alike, and some value gives up the one name for the other: in the object,
// in something that refers to it, or in a sibling under that key. So a login that goes from "ines" to "yuki" shows
// that the password of "ines" is not that of "yuki".
func leaverAndJoiner(r *review) func(from, to *facts.Object) bool {
	changes := r.readNameChanges()
	return func(from, to *facts.Object) bool {
		was, is := from.Prior.Identity, to.Planned.Identity
		for _, lost := range identity.Without(namesAndLabels(was), is.Tokens()) {
			for _, at := range changes.givenUp[lost] {
				takesOver := func(gained string) bool { return changes.takenUp[nameAt{gained, at}] }
				if slices.ContainsFunc(identity.Without(namesAndLabels(is), was.Tokens()), takesOver) {
					return !haveAlikeKeys(from, to) && !sharesID(from, to)
				}
			}
		}
		return false
	}
}

// namesAndLabels gives the tokens of an address that someone chose, as against its positions.
func namesAndLabels(id *identity.Identity) []string { return slices.Concat(id.Names, id.Labels) }

// A site is one place in one resource, in whichever module. It leaves out a resource's name that is the name in
// question, as in aws_iam_user.ines.
type site struct{ resource, place string }

type nameAt struct {
	name string
	site site
}

func siteOf(o *facts.Object, place, name string) site {
	resource := o.Address.Resource()
	if slices.Contains(identity.Tokens(resource.Name), name) {
		return site{resource.Kind, place}
	}
	return site{resource.Block(), place}
}

// nameChanges has the sites at which values give up each name of a deleted address, and take up that of a created one.
type nameChanges struct {
	givenUp map[string][]site
	takenUp map[nameAt]bool
}

// readNameChanges finds where values give up a leaver's name, and where they take up another. If the email of
// user["ines"] was "ines@example.com", and that of user["yuki"] is "yuki@example.com", both names are at that site.
func (r *review) readNameChanges() nameChanges {
	changes := nameChanges{map[string][]site{}, map[nameAt]bool{}}
	// A name is not given up where it lives on under another key: that is a rename.
	livesOn := map[nameAt]bool{}
	for _, o := range r.Facts.Objects {
		if !facts.Created(o) && !isChanged(o) {
			continue
		}
		for place := range o.Planned.Values {
			for _, name := range newTokens(o, place) {
				at := nameAt{name, siteOf(o, place, name)}
				changes.takenUp[at] = true
				livesOn[at] = livesOn[at] || !slices.Contains(o.Planned.Tokens(), name)
			}
		}
	}
	for _, o := range r.Facts.Objects {
		if !facts.Deleted(o) && !isChanged(o) {
			continue
		}
		names := r.leavingNames(o)
		for place := range o.Prior.Values {
			if len(names) == 0 || !r.Facts.IsArgument(o, place) {
				continue
			}
			for _, name := range oldTokens(o, place) {
				at := siteOf(o, place, name)
				if !names[name] || livesOn[nameAt{name, at}] {
					continue
				}
				if !slices.Contains(changes.givenUp[name], at) {
					changes.givenUp[name] = append(changes.givenUp[name], at)
				}
			}
		}
	}
	return changes
}

// leavingNames gives the names of an object that is deleted and left, and those of such objects that it refers to.
func (r *review) leavingNames(o *facts.Object) map[string]bool {
	names := map[string]bool{}
	add := func(leaver *facts.Object) {
		if facts.Deleted(leaver) && r.IsLeft(leaver) {
			for _, name := range namesAndLabels(leaver.Prior.Identity) {
				names[name] = true
			}
		}
	}
	add(o)
	for _, values := range o.Prior.Values {
		for _, v := range values {
			for _, referent := range v.Refs {
				add(referent)
			}
		}
	}
	return names
}

// newTokens gives the tokens that an object gets at a place, and oldTokens those that it gives up.
func newTokens(o *facts.Object, place string) []string {
	if o.Prior == nil {
		return o.Planned.TokensAt(place)
	}
	return identity.Without(o.Planned.TokensAt(place), o.Prior.TokensAt(place))
}

func oldTokens(o *facts.Object, place string) []string {
	if o.Planned == nil {
		return o.Prior.TokensAt(place)
	}
	return identity.Without(o.Prior.TokensAt(place), o.Planned.TokensAt(place))
}

package match

import (
	"iter"
	"slices"
)

// siblingPairs gives the other resources that go between the same two keys as a pair, each as its old instance and
// its new one. Siblings never make a match, since two lists need not have had the same order. They can prevent one.
func (p *pairing) siblingPairs(old, heir *object) iter.Seq2[*object, *object] {
	oldTags, newTags := old.siblingTags(), heir.siblingTags()
	keyless := len(keyWords(old.Address)) == 0 && len(keyWords(heir.Address)) == 0
	if keyless {
		oldTags, newTags = renaming(old, heir)
	} else if slices.Equal(oldTags, newTags) {
		oldTags = nil
	}
	return func(yield func(was, is *object) bool) {
		if len(oldTags) == 0 || len(newTags) == 0 {
			return
		}
		tagged := slices.DeleteFunc(slices.Clone(p.siblings[newTags[0]]), doomed)
		arrivals := group(tagged, func(o *object) string { return siblingName(o, newTags[0]) })
		for _, was := range p.siblings[oldTags[0]] {
			is := arrivals[siblingName(was, oldTags[0])].get()
			if doomed(was) && was != old && is != nil && is != heir && p.heirs[was.id] != is && !yield(was, is) {
				return
			}
		}
	}
}

// siblingName names a resource by what does not change with the tag.
func siblingName(o *object, tag string) string {
	if o.resourceName() == tag {
		return o.Type()
	}
	return o.Type() + "." + o.resourceName()
}

// siblingChangesHands reports whether another resource shows that the old key is a leaver's and the new a joiner's.
func (p *pairing) siblingChangesHands(old, heir *object) bool {
	if p.isNamed(old, heir) {
		return false
	}
	for was, is := range p.siblingPairs(old, heir) {
		if p.isLeft(was) && p.isLeft(is) && p.takesName(was, is) {
			return true
		}
	}
	return false
}

// siblingsDiffer reports whether another resource tells the two keys apart in any way. That is enough against a
// lone pair, which would be unique whatever it held.
func (p *pairing) siblingsDiffer(old, heir *object) bool {
	if p.isNamed(old, heir) {
		return false
	}
	for was, is := range p.siblingPairs(old, heir) {
		fixed := func(place string) bool { return !p.isUpdatable(is, place) }
		if !p.isLeft(was) || !p.isLeft(is) || p.differsInText(was, is, fixed) {
			return true
		}
	}
	return false
}

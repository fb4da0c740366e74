package match

import "slices"

// A verdict is what the resources that go between the same two keys say of them. Siblings never make a match,
// since two lists need not have had the same order. They can prevent one.
type verdict struct {
	// changeHands has the old instances that give up a name for the new key, and differ those that are told from
	// their new instance in any way.
	changeHands, differ only
}

// siblingChangesHands reports whether another resource shows that the old key is a leaver's and the new a joiner's.
func (p *pairing) siblingChangesHands(old, heir *object) bool {
	return p.verdictOn(old, heir).changeHands.hasOtherThan(old) && !p.isNamed(old, heir)
}

// siblingsDiffer reports whether another resource tells the two keys apart. That is enough against a lone pair,
// which would be unique whatever it held.
func (p *pairing) siblingsDiffer(old, heir *object) bool {
	return p.verdictOn(old, heir).differ.hasOtherThan(old) && !p.isNamed(old, heir)
}

func (p *pairing) verdictOn(old, heir *object) verdict {
	oldTags, newTags := old.siblingTags(), heir.siblingTags()
	if keyOf(old) == "" && keyOf(heir) == "" {
		oldTags, newTags = renaming(old, heir)
	}
	if len(oldTags) == 0 || len(newTags) == 0 || slices.Equal(oldTags, newTags) {
		return verdict{}
	}
	tags := [2]string{oldTags[0], newTags[0]}
	if _, known := p.verdicts[tags]; !known {
		if p.verdicts == nil {
			p.verdicts = map[[2]string]verdict{}
		}
		p.verdicts[tags] = p.askSiblings(tags[0], tags[1])
	}
	return p.verdicts[tags]
}

func (p *pairing) askSiblings(oldTag, newTag string) (v verdict) {
	tagged := slices.DeleteFunc(slices.Clone(p.siblings[newTag]), doomed)
	arrivals := group(tagged, func(o *object) string { return siblingName(o, newTag) })
	for _, was := range p.siblings[oldTag] {
		is := arrivals[siblingName(was, oldTag)].get()
		if !doomed(was) || is == nil || p.heirs[was.id] == is {
			continue
		}
		bothLeft := p.isLeft(was) && p.isLeft(is)
		if bothLeft && p.takesName(was, is) {
			v.changeHands = v.changeHands.with(was)
		}
		if !bothLeft || p.differsInText(was, is, func(place string) bool { return !p.isUpdatable(is, place) }) {
			v.differ = v.differ.with(was)
		}
	}
	return v
}

// siblingName names a resource by what does not change with the tag.
func siblingName(o *object, tag string) string {
	if o.resourceName() == tag {
		return o.Type()
	}
	return o.Type() + "." + o.resourceName()
}

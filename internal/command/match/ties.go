package match

import (
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A tieBreak narrows the objects that are alike to those that also share a tag.
type tieBreak struct {
	old, new func(*object) []string
	says     string
	// isEvidence says that a shared tag names the object, so that it is enough where no attribute is known.
	isEvidence bool
	// withinBlock says that the tag only sets other blocks aside.
	withinBlock bool
}

func (p *pairing) tieBreaks() []tieBreak {
	one := func(tag func(*object) string) func(*object) []string {
		return func(o *object) []string { return []string{tag(o)} }
	}
	none, block := one(func(*object) string { return "" }), one((*object).resourceName)
	chosen := func(o *object) []string { return nonEmpty(words.Sorted(o.chosen)) }
	return []tieBreak{
		{old: none, new: none},
		{old: one(func(o *object) string { return o.OldProvider }), new: one(func(o *object) string { return o.Provider })},
		{old: one(p.oldOrder), new: one(p.newOrder)},
		{old: keyTags, new: keyTags, says: "same key", isEvidence: true},
		{old: nameAndKeyTags, new: chosen, says: "its name is in the new key", isEvidence: true},
		{old: chosen, new: nameAndKeyTags, says: "its key is in the new name", isEvidence: true},
		{old: nameTags, new: func(o *object) []string { return o.chosen }, says: "its name is in the new key", isEvidence: true},
		{old: valueTags, new: namingValueTags, says: "it holds the new key", isEvidence: true},
		{old: block, new: block, withinBlock: true},
	}
}

func nonEmpty(tag string) []string {
	if tag == "" {
		return nil
	}
	return []string{tag}
}

// addresses gives an object's address, and what --rename could make of it.
func (o *object) addresses() []moves.Address {
	all := []moves.Address{o.Address}
	for _, v := range o.told {
		all = append(all, v.address)
	}
	return all
}

func keyTags(o *object) []string {
	tags := nonEmpty(words.Join(o.keys))
	for _, v := range o.told {
		tags = append(tags, nonEmpty(words.Join(keyWords(v.address)))...)
	}
	return tags
}

func nameTags(o *object) []string {
	var tags []string
	for _, address := range o.addresses() {
		tags = append(tags, strings.ToLower(address.Resource().Name))
	}
	return tags
}

// nameAndKeyTags gives the keys that an address could be folded into: subnet_private["a"] gives "private/a".
func nameAndKeyTags(o *object) []string {
	var tags []string
	for _, address := range o.addresses() {
		for _, name := range names(address) {
			for parts := words.Of(name); len(parts) > 0; parts = parts[1:] {
				tags = append(tags, words.Sorted(slices.Concat(parts, o.chosen)))
			}
		}
	}
	return tags
}

func valueTags(o *object) []string {
	tags := make([]string, len(o.Before))
	for i, leaf := range o.Before {
		tags[i] = leaf.Place + "=" + leaf.Text
	}
	return tags
}

// namingValueTags gives those of the new side's values that spell out its key.
func namingValueTags(o *object) []string {
	var tags []string
	for place, terms := range o.terms {
		for _, t := range terms {
			if t.kind == literal && len(o.chosen) > 0 && words.Within(o.chosen, words.InValue(t.Text)) {
				tags = append(tags, place+"="+t.Text)
			}
		}
	}
	return tags
}

// oldOrder and newOrder spell the lists of a side in order, which tells a peering [a, b] from [b, a].
func (p *pairing) oldOrder(o *object) string {
	var parts []string
	for place, leaves := range o.held {
		for _, leaf := range leaves {
			if len(leaves) > 1 && !p.isGenerated(o, place) {
				parts = append(parts, leaf.Path+"="+p.textOrRefs(leaf.Text, leaf.refs))
			}
		}
	}
	return words.Sorted(parts)
}

func (p *pairing) newOrder(o *object) string {
	var parts []string
	for place, terms := range o.terms {
		for _, t := range terms {
			switch {
			case len(terms) == 1 || p.isGenerated(o, place):
			case t.kind == literal:
				refs, _ := p.refsIn(t.Text, o)
				parts = append(parts, t.Path+"="+p.textOrRefs(t.Text, refs))
			default:
				parts = append(parts, t.Path+"=>"+p.refKey(t.refs, p.sources))
			}
		}
	}
	return words.Sorted(parts)
}

func (p *pairing) textOrRefs(text string, refs []*object) string {
	if len(refs) > 0 {
		return ">" + p.refKey(refs, nil)
	}
	return text
}

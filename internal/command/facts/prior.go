package facts

import (
	"regexp"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/plan"
)

// readPriorValues finds what each prior value refers to, and which objects are nameless.
func (f *Facts) readPriorValues() {
	for _, o := range f.Objects {
		if o.Prior == nil {
			continue
		}
		o.Prior.Values = make(map[string][]PriorValue, len(o.Before))
		hasText := false
		for _, leaf := range o.Before {
			if leaf.Blank {
				continue
			}
			v := PriorValue{Leaf: leaf}
			v.Refs, v.Whole = f.RefsIn(leaf.Text, o)
			o.Prior.Values[leaf.Place] = append(o.Prior.Values[leaf.Place], v)
			for _, referent := range v.Refs {
				referent.Prior.addReferrer(o)
			}
			switch {
			case f.isGeneratedSecret(o, leaf):
				o.Prior.HoldsSecret = true
			case !hasText && f.IsArgument(o, leaf.Place):
				hasText = len(v.Refs) > 0 || !IsNumberOrFlag(leaf.Text)
			}
		}
		o.Prior.Nameless = o.Prior.HoldsSecret || !hasText
	}
}

func (p *Prior) addReferrer(o *Object) {
	if n := len(p.Referrers); n == 0 || p.Referrers[n-1] != o {
		p.Referrers = append(p.Referrers, o)
	}
}

func (f *Facts) isGeneratedSecret(o *Object, leaf plan.Leaf) bool {
	if !leaf.Secret || f.IsArgument(o, leaf.Place) {
		return false
	}
	return !f.repeatsArgument(o, leaf)
}

var numberOrFlag = regexp.MustCompile(`^(?:true|false|-?\d+(?:\.\d+)?)$`)

// IsNumberOrFlag reports whether a leaf's text is a number or a bool.
func IsNumberOrFlag(text string) bool { return numberOrFlag.MatchString(text) }

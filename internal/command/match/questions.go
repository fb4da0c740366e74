package match

import (
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/words"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func questions(doubts []doubt) []Question {
	var all []Question
	for _, d := range doubts {
		q := Question{Address: d.old.Name, More: d.more}
		for _, heir := range d.candidates {
			q.Offers = append(q.Offers, Offer{To: heir.Name, Flag: offerFlag(d.old, heir)})
		}
		all = append(all, q)
	}
	return all
}

// offerFlag prefers the rename of one word, which hands over everything that bears it.
func offerFlag(old, heir *object) string {
	parts := func(o *object) []string {
		var all []string
		for _, step := range o.Address {
			all = append(append(all, step.Name), words.AsWritten(step.Key)...)
		}
		return all
	}
	was, is := parts(old), parts(heir)
	lost, gained := words.Without(was, is), words.Without(is, was)
	oneWord := len(was) == len(is) && len(lost) == 1 && len(gained) == 1
	if oneWord && !old.positional() && isPlain(lost[0]) && isPlain(gained[0]) {
		return "--rename " + blocks.ShellWord(lost[0]+"="+gained[0])
	}
	return renameFlag(old, heir)
}

// renameFlag gives the --rename that would pair two objects and no others, or the instances of one module.
func renameFlag(old, heir *object) string {
	text, differing := old.Name+"="+heir.Name, 0
	if old.block != heir.block {
		return "--rename " + blocks.ShellWord(text)
	}
	short := ""
	for depth, was := range old.Address {
		if is := heir.Address[depth]; was != is {
			differing++
			if isPlain(was.Key) && isPlain(is.Key) {
				short = strings.TrimPrefix(old.Address[:depth].String()+"."+was.Block(), ".") + ":" + was.Key + "=" + is.Key
			}
		}
	}
	if differing == 1 && short != "" {
		text = short
	}
	return "--rename " + blocks.ShellWord(text)
}

// isPlain reports whether a key can stand bare in a rename, and be printed as it is.
func isPlain(key string) bool {
	return key != "" && !strings.Contains(key, "=") && fault.Literal(key) == `"`+key+`"`
}

package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Moves is the outcome of stablekeys moves.
type Moves struct {
	*migrate.Result
	write.Change
	// Out is the file that has the blocks for this state, if --out has put them elsewhere.
	Out string
	// Program and PlanFlags are for the command to type next.
	Program   string
	PlanFlags engine.Flags
	DryRun    bool
}

// NeedsUser reports whether something is left to settle, or the user must add entries to a block.
func (m Moves) NeedsUser() bool { return !m.IsSettled() || m.mustPaste() }

func (m Moves) mustPaste() bool { return len(m.Pastes) > 0 }

func (m Moves) text(Format) string {
	var p page
	m.addMoves(&p)
	m.addAllocations(&p)
	addOpenPoints(&p, m.Result)
	if len(m.Destroyed) > 0 {
		p.heading(color.FgRed, "The next plan still destroys %s:", count(len(m.Destroyed), "object"))
		for _, note := range m.Destroyed {
			p.line("  %s  %s", note.Address, faint(note.Reason))
		}
	} else if !m.mustPaste() {
		p.heading(color.FgGreen, "The next plan destroys nothing.")
	}
	if m.Verdict.Incomplete {
		p.line("%s", incompleteNote)
	}
	m.addNextStep(&p)
	return p.String()
}

// addMoves lists the moves by resource. Under each, it spells only the steps whose keys matter.
func (m Moves) addMoves(p *page) {
	var titles []string
	groups := map[string][]blocks.Move{}
	for _, pair := range m.Moves {
		title := pair.From.Block()
		if to := pair.To.Block(); to != title {
			title += " -> " + to
		}
		if groups[title] == nil {
			titles = append(titles, title)
		}
		groups[title] = append(groups[title], pair)
	}
	for _, title := range titles {
		p.heading(color.FgCyan, "%s", title)
		fromWidth, toWidth := 0, 0
		for _, pair := range groups[title] {
			fromWidth, toWidth = max(fromWidth, len(keys(pair.From))), max(toWidth, len(keys(pair.To)))
		}
		for _, pair := range groups[title] {
			p.line("  %-*s -> %-*s  %s", fromWidth, keys(pair.From), toWidth, keys(pair.To), faint(pair.Reason))
		}
	}
}

// keys spells what tells an instance from the others of its block.
func keys(address moves.Address) string {
	resource := address.Resource()
	if resource.Repeat == moves.Single || address.Module().String() != address.Module().Block() {
		return address.String()
	}
	return strings.TrimPrefix(resource.String(), resource.Block())
}

func (m Moves) addAllocations(p *page) {
	for _, each := range m.Imports {
		p.heading(color.FgCyan, "%s starts from the live values", each.To)
		for _, key := range slices.Sorted(maps.Keys(each.Values)) {
			p.line("  %q = %s", key, each.Values[key])
		}
	}
	for i, each := range m.Renames {
		if i == 0 || m.Renames[i-1].Allocation != each.Allocation {
			p.heading(color.FgCyan, "%s renames its keys", each.Allocation)
		}
		p.line("  %q -> %q  %s", each.From, each.To, faint("keeps "+each.Holding))
	}
	for _, paste := range m.Pastes {
		addPaste(p, paste)
	}
}

func addPaste(p *page, paste write.Paste) {
	const stake = "or the keys lose what they have:"
	switch {
	case paste.File == "":
		p.heading(color.FgYellow, `Add stablekeys to required_providers, and these entries to a provider "stablekeys" block, %s`, stake)
	case paste.Alias == "":
		p.heading(color.FgYellow, "Add these entries to the provider %q block in %s, %s", paste.Name, paste.File, stake)
	default:
		p.heading(color.FgYellow, "Add these entries to the provider %q block with the alias %q in %s, %s", paste.Name, paste.Alias, paste.File, stake)
	}
	p.line("  renamed = [")
	for _, entry := range blocks.Entries(paste.Renames) {
		p.line("    %s,", write.Entry(entry))
	}
	p.line("  ]")
}

func (m Moves) addNextStep(p *page) {
	switch written := listed(m.paths()); {
	case len(m.Files) == 0:
		p.line("There is nothing to write.")
	case m.DryRun:
		p.line("This was a dry run. Without --dry-run it writes %s.", written)
	default:
		p.line("Wrote %s, with %s.", written, count(len(m.Moves), "move"))
	}
	if next := m.nextStep(); next != "" {
		p.line("Next: %s", next)
	}
}

func (m Moves) paths() []string {
	paths := make([]string, len(m.Files))
	for i, file := range m.Files {
		paths[i] = filepath.ToSlash(file.Path)
	}
	return paths
}

// listed words some names: "a, b and c".
func listed(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// nextStep says to apply only after a whole plan that leaves nothing to settle.
func (m Moves) nextStep() string {
	hasStateFile := slices.ContainsFunc(m.Files, func(file write.File) bool { return file.IsOfOneState })
	switch narrowing := m.PlanFlags.Narrowing(); {
	case m.mustPaste():
		return "add the entries above, and run stablekeys moves again."
	case !m.IsSettled():
		return wayOn(m.Result)
	case m.DryRun, len(m.Files) == 0 && m.Out == "":
		return ""
	case narrowing != "":
		return fmt.Sprintf("run stablekeys moves again without %s, which has left the rest out of this plan.", narrowing)
	case m.Verdict.Incomplete:
		return "run stablekeys moves again on a whole plan."
	case m.Out != "":
		return fmt.Sprintf("copy %s to %s, and %s. Then delete both, which hold for this state only.", m.Out, write.StateFile, m.apply())
	case hasStateFile:
		return fmt.Sprintf("%s. Then delete %s, which holds for this state only.", m.apply(), m.Files[len(m.Files)-1].Path)
	default:
		return m.apply() + "."
	}
}

func (m Moves) apply() string {
	words := []string{m.Program, "apply"}
	for _, flag := range m.PlanFlags {
		// A variable's value may be a secret.
		if !engine.IsLastingFile(flag) {
			return m.Program + " apply, with the same flags"
		}
		words = append(words, blocks.ShellWord(flag))
	}
	return strings.Join(words, " ")
}

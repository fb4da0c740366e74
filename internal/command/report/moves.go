package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/source"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Moves is the outcome of stablekeys moves.
type Moves struct {
	*migrate.Result
	Root  source.Root
	Files []write.File
	// Engine and PlanFlags are for the command to type next.
	Engine    string
	PlanFlags []string
	DryRun    bool
}

// NeedsUser reports whether something is left to settle, or the user must add entries to a block.
func (m Moves) NeedsUser() bool { return !m.IsSettled() || m.mustPaste() }

func (m Moves) mustPaste() bool { return len(m.Renames) > 0 && !write.CanRename(m.Root) }

// narrowing gives the flag that keeps the plans to a part of the configuration, if there is one.
func (m Moves) narrowing() string {
	for _, flag := range m.PlanFlags {
		// The engines take a flag with two hyphens too.
		name, _, _ := strings.Cut(strings.Replace(flag, "--", "-", 1), "=")
		if strings.HasPrefix(name, "-target") || strings.HasPrefix(name, "-exclude") {
			return name
		}
	}
	return ""
}

func (m Moves) text() string {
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
	if !m.mustPaste() {
		return
	}
	if m.Root.ProviderFile != "" {
		p.heading(color.FgYellow, "Add these entries to the provider %q block in %s, "+
			"or the keys lose what they have:", m.Root.Provider, m.Root.ProviderFile)
	} else {
		p.heading(color.FgYellow, `Add stablekeys to required_providers, and these entries to a provider "stablekeys" block, or the keys lose what they have:`)
	}
	p.line("  renamed = [")
	for _, entry := range blocks.Entries(m.Renames) {
		p.line("    %s,", write.Entry(entry))
	}
	p.line("  ]")
}

func (m Moves) addNextStep(p *page) {
	var names []string
	for _, file := range m.Files {
		names = append(names, file.Name)
	}
	written := strings.Join(names, " and ")
	switch {
	case len(names) == 0:
		p.line("There is nothing to write.")
	case m.DryRun:
		p.line("This was a dry run. Without --dry-run it writes %s.", written)
	default:
		p.line("Wrote %s, with %s.", written, count(len(m.Moves), "move"))
	}

	apply := m.Engine + " apply"
	for _, flag := range m.PlanFlags {
		// A variable's value may be a secret.
		if strings.HasPrefix(flag, "-var-file=") {
			apply += " " + blocks.ShellWord(flag)
		} else {
			apply = m.Engine + " apply, with the same flags"
			break
		}
	}
	switch {
	case !m.IsSettled():
		p.line("Next: %s", wayOn(m.Result))
	case m.mustPaste():
		p.line("Next: add the entries above, and then %s.", apply)
	case m.DryRun || len(names) == 0:
	case m.narrowing() != "":
		p.line("Next: run stablekeys moves again without %s, which has left the rest out of this plan.", m.narrowing())
	case slices.Contains(names, write.StateFile):
		p.line("Next: %s. Then delete %s, which holds for this state only.", apply, write.StateFile)
	default:
		p.line("Next: %s.", apply)
	}
}

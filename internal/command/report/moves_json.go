package report

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

type movesDocument struct {
	Moves     []moveDocument    `json:"moves"`
	Imports   []match.Import    `json:"imports"`
	Renamed   []match.KeyRename `json:"renamed"`
	Doubts    []match.Question  `json:"doubts"`
	Handovers []match.Question  `json:"handovers"`
	Unsettled []match.Note      `json:"unsettled"`
	Destroyed []match.Note      `json:"destroyed"`
	Written   []string          `json:"written"`
	NeedsUser bool              `json:"needs_user"`
	Plans     int               `json:"plans"`
}

type moveDocument struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Reason string `json:"reason"`
	File   string `json:"file"`
}

func (m Moves) document() any {
	d := movesDocument{
		Moves: []moveDocument{}, Imports: list(m.Imports), Renamed: list(m.Renames),
		Doubts: list(m.Doubts), Handovers: list(m.Handovers), Unsettled: list(m.Unsettled), Destroyed: list(m.Destroyed),
		Written: []string{}, NeedsUser: m.NeedsUser(), Plans: m.Plans,
	}
	for _, pair := range m.Pairs {
		file := write.MovedFile
		if pair.ThisState {
			file = write.StateFile
		}
		d.Moves = append(d.Moves, moveDocument{pair.From.String(), pair.To.String(), pair.Reason, file})
	}
	for _, file := range m.Files {
		if !m.DryRun {
			d.Written = append(d.Written, file.Name)
		}
	}
	return d
}

package report

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/write"
)

type movesDocument struct {
	Moves     []moveDocument     `json:"moves"`
	Imports   []blocks.Import    `json:"imports"`
	Renamed   []blocks.KeyRename `json:"renamed"`
	Doubts    []migrate.Question `json:"doubts"`
	Handovers []migrate.Question `json:"handovers"`
	Unsettled []migrate.Note     `json:"unsettled"`
	Destroyed []migrate.Note     `json:"destroyed"`
	Written   []string           `json:"written"`
	NeedsUser bool               `json:"needs_user"`
	Plans     int                `json:"plans"`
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
	for _, pair := range m.Moves {
		file := write.MovedFile
		if pair.Positional {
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

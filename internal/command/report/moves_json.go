package report

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/blocks"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/migrate"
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
	verdictDocument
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
		Written: []string{}, NeedsUser: m.NeedsUser(), Plans: m.Plans, verdictDocument: documentOf(m.Verdict),
	}
	paths := m.paths()
	for i, move := range m.Moves {
		d.Moves = append(d.Moves, moveDocument{move.From.String(), move.To.String(), move.Reason, paths[m.Homes[i]]})
	}
	if !m.DryRun {
		d.Written = paths
	}
	return d
}

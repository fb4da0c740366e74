package plan

import (
	"errors"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// Read reads what "show -json" prints for a saved plan.
func Read(text []byte) (*Plan, error) {
	var shown tfjson.Plan
	shown.UseJSONNumber(true)
	// A decoder's error may quote the text, which holds secrets.
	if err := shown.UnmarshalJSON(text); err != nil || shown.PlannedValues == nil && shown.ResourceChanges == nil {
		return nil, errors.New(`it is not the JSON of a plan. Make one with "plan -out=FILE", and then "show -json FILE"`)
	}
	if failed(text) {
		return nil, errors.New("the plan failed, so it shows only some of the changes. Correct its errors, and plan again")
	}
	config := readConfig(shown.Config)
	p := &Plan{Aliased: config.aliased, Renamed: config.renamed}
	for _, change := range shown.ResourceChanges {
		// A deposed object is a second entry at its address, and is destroyed whatever moves.
		if change.Mode != tfjson.ManagedResourceMode || change.DeposedKey != "" || change.Change == nil {
			continue
		}
		object, err := readObject(change, config)
		if err != nil {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
		p.Objects = append(p.Objects, object)
	}
	return p, nil
}

func readObject(entry *tfjson.ResourceChange, config configuration) (*Object, error) {
	address, err := moves.ParseAddress(entry.Address)
	if err != nil {
		return nil, err
	}
	change, block := entry.Change, config.blocks[address.Block()]
	o := &Object{
		Address:    address,
		Name:       address.String(),
		Action:     actionOf(change),
		Tainted:    entry.ActionReason == "replace_because_tainted",
		Before:     tree{value: change.Before, secret: change.BeforeSensitive}.leaves(),
		After:      tree{value: change.After, unknown: change.AfterUnknown, secret: change.AfterSensitive}.leaves(),
		Configured: block.references,
		Provider:   block.provider,
	}
	if entry.PreviousAddress != "" && entry.PreviousAddress != entry.Address {
		if o.Previous, err = moves.ParseAddress(entry.PreviousAddress); err != nil {
			return nil, err
		}
	}
	for _, path := range change.ReplacePaths {
		if name, ok := (tree{value: path}).element(0).value.(string); ok {
			o.Forcing = append(o.Forcing, name)
		}
	}
	if kind, ok := kindOf(entry.Type); ok {
		o.takeAllocation(kind)
		o.Allocation.ProviderRenames = config.renamed
	}
	return o, nil
}

func actionOf(change *tfjson.Change) Action {
	switch actions := change.Actions; {
	case change.Importing != nil:
		return Other
	case actions.NoOp():
		return Keep
	case actions.Update():
		return Update
	case actions.Replace():
		return Replace
	case actions.Create():
		return Create
	case actions.Delete():
		return Delete
	default:
		return Other
	}
}

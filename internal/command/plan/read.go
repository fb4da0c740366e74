package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/kinds"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

var (
	// ErrEncrypted says that the text is a plan that OpenTofu has encrypted, which only it can read.
	ErrEncrypted = errors.New("it is encrypted")
	// A decoder's own error may quote the text, which holds secrets.
	errNoPlan = errors.New(`it is not the JSON of a plan. Make one with "plan -out=FILE", and then "show -json FILE"`)
)

// A document is the parts of a plan's JSON that the command reads. The changes are decoded one at a time, since
// their trees take several times the memory of their leaves.
type document struct {
	FormatVersion     string                                     `json:"format_version"`
	EncryptionVersion json.RawMessage                            `json:"encryption_version"`
	Errored           bool                                       `json:"errored"`
	Complete          *bool                                      `json:"complete"`
	Variables         map[string]struct{ Value json.RawMessage } `json:"variables"`
	PlannedValues     *struct{}                                  `json:"planned_values"`
	Changes           []json.RawMessage                          `json:"resource_changes"`
	Outputs           map[string]struct{ After json.RawMessage } `json:"output_changes"`
	Configuration     *tfjson.Config                             `json:"configuration"`
	PriorState        struct {
		Values struct {
			Root priorModule `json:"root_module"`
		}
	} `json:"prior_state"`
}

type priorModule struct {
	Resources []struct{ Address, Mode string }
	Children  []priorModule `json:"child_modules"`
}

// Read reads what "show -json" prints for a saved plan.
func Read(text []byte) (*Plan, error) {
	var shown document
	switch err := json.Unmarshal(fromFirstBrace(text), &shown); {
	case shown.EncryptionVersion != nil:
		return nil, ErrEncrypted
	case err != nil, shown.PlannedValues == nil && shown.Changes == nil, shown.FormatVersion == "":
		return nil, errNoPlan
	case !strings.HasPrefix(shown.FormatVersion, "0.") && !strings.HasPrefix(shown.FormatVersion, "1."):
		return nil, errors.New("its format is newer than this command. Upgrade stablekeys")
	case shown.Errored:
		return nil, errors.New("the plan failed, so it shows only some of the changes. Correct its errors, and plan again")
	}
	p := &Plan{Variables: map[string]json.RawMessage{}}
	planned, err := p.readChanges(shown.Changes)
	if err != nil {
		return nil, err
	}
	readConfig(shown.Configuration).describe(p)
	for name, variable := range shown.Variables {
		p.Variables[name] = variable.Value
	}
	_ = json.Unmarshal(shown.Outputs[ProviderKeysOutput].After, &p.providerKeys) // Most plans have no such output.
	if shown.Complete != nil {
		p.Incomplete = !*shown.Complete
	} else {
		p.MayBeOpenTofus = true
		p.Incomplete = shown.PriorState.Values.Root.hasOtherThan(planned)
	}
	return p, nil
}

// fromFirstBrace drops what an engine has printed before its JSON, as OpenTofu does its warnings.
func fromFirstBrace(text []byte) []byte {
	for rest := text; len(rest) > 0; _, rest, _ = bytes.Cut(rest, []byte("\n")) {
		if rest[0] == '{' {
			return rest
		}
	}
	return bytes.TrimSpace(text)
}

// hasOtherThan reports whether the state has an object of which the plan says nothing. That is all that shows a
// partial plan of OpenTofu, or of Terraform before 1.8: a whole one lists even the objects that it leaves alone.
func (m priorModule) hasOtherThan(planned map[string]bool) bool {
	for _, resource := range m.Resources {
		if resource.Mode == string(tfjson.ManagedResourceMode) && !planned[resource.Address] {
			return true
		}
	}
	return slices.ContainsFunc(m.Children, func(child priorModule) bool { return child.hasOtherThan(planned) })
}

// readChanges adds the objects, and gives every address that has a change.
func (p *Plan) readChanges(changes []json.RawMessage) (map[string]bool, error) {
	planned := make(map[string]bool, len(changes))
	flattener := &flattener{paths: map[[3]string]string{}}
	for i, text := range changes {
		var entry tfjson.ResourceChange
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&entry) != nil {
			return nil, errNoPlan
		}
		changes[i], planned[entry.Address] = nil, true
		// A deposed object is a second entry at its address, and is destroyed whatever moves.
		isCurrent := entry.Mode == tfjson.ManagedResourceMode && entry.DeposedKey == ""
		if !isCurrent || entry.Change == nil {
			continue
		}
		object, err := readObject(&entry, flattener)
		if err != nil {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
		p.Objects = append(p.Objects, object)
	}
	return planned, nil
}

func readObject(entry *tfjson.ResourceChange, f *flattener) (*Object, error) {
	address, err := moves.ParseAddress(entry.Address)
	if err != nil {
		return nil, err
	}
	change := entry.Change
	o := &Object{
		Address:   address,
		Name:      address.String(),
		Action:    actionOf(change),
		Tainted:   entry.ActionReason == "replace_because_tainted",
		Forgotten: slices.Contains(change.Actions, tfjson.ActionForget),
		Before:    f.leaves(tree{value: change.Before, secret: change.BeforeSensitive}),
		After:     f.leaves(tree{value: change.After, unknown: change.AfterUnknown, secret: change.AfterSensitive}),
	}
	// Once its block has gone, only a removed block makes an engine forget an object, unless it gives this reason.
	// So a plan shows that much without the source. The configuration takes this back where the block is still there.
	o.Removed = o.Forgotten && !strings.HasPrefix(string(entry.ActionReason), "forgot_because_lifecycle")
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
	if kind := kinds.Of(entry.Type); kind != nil && kind.Assigns {
		o.takeAllocation(kind)
	}
	return o, nil
}

// actionOf takes forgetting for deleting, since the state loses the object either way.
func actionOf(change *tfjson.Change) Action {
	actions := change.Actions
	ends := slices.Contains(actions, tfjson.ActionDelete) || slices.Contains(actions, tfjson.ActionForget)
	switch {
	case change.Importing != nil:
		return Other
	case actions.NoOp():
		return Keep
	case actions.Update():
		return Update
	case actions.Create():
		return Create
	case ends && slices.Contains(actions, tfjson.ActionCreate):
		return Replace
	case ends:
		return Delete
	default:
		return Other
	}
}

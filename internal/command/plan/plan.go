// Package plan reads an engine's plan into what the command needs of it: each managed object, before and after.
package plan

import (
	"encoding/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/moves"
)

// A Plan holds secrets in clear. Of its values, only an allocation's may be printed or written.
type Plan struct {
	Objects []*Object
	// Aliased says that some provider has more than one configuration.
	Aliased bool
	// Renamed is our provider's setting of that name in all its configurations, as far as they spell it out.
	Renamed []KeyRename
	// Incomplete says that the engine has left some changes out, as it does under -target.
	Incomplete bool
	// Declared has the managed resources of the configuration, by their addresses without keys.
	Declared map[string]bool
	// Variables has the root's variables as they were given, before they were converted to their types.
	Variables map[string]json.RawMessage
	// MayBeOpenTofus says that the plan lacks what Terraform has written in every one since 1.8.
	MayBeOpenTofus bool
	// IsOwn says that the command has made the plan, and so has asked it for ProviderKeysOutput.
	IsOwn bool
	// providerKeys is the value of ProviderKeysOutput.
	providerKeys map[string]map[string]string
}

// An Object is one instance of a managed resource: one that is in the state, or in the configuration, or in both.
type Object struct {
	Address moves.Address
	// Name is the address, spelt out.
	Name string
	// Previous is where a pending move takes the object from.
	Previous moves.Address
	Action   Action
	Tainted  bool
	// Forgotten says that a Delete or a Replace only drops the object from the state.
	Forgotten bool
	// Removed says that a removed block covers the object.
	Removed bool
	// MovedBy is the place of the moved block that takes the object from Previous, as in "moved.tf:3", if the source
	// is at hand.
	MovedBy string
	// Before and After are in the order of their attributes' names.
	Before, After []Leaf
	// Forcing lists the attributes whose change makes the plan replace the object.
	Forcing []string
	// Configured has what each argument of the block refers to. It lacks dynamic blocks.
	Configured map[string][]string
	// Ignored lists the attributes in the block's ignore_changes, or has Everything.
	Ignored []string
	// Provider is the provider configuration of the block, and OldProvider the one in the state, if that was read.
	// Neither names the provider itself, so they are equal for an object that passes to another provider's type.
	Provider, OldProvider string
	// Allocation is set for the resources that give each key a value.
	Allocation *Allocation
}

// Everything stands for ignore_changes = all.
const Everything = "all"

// An Action is what a plan does to an object.
type Action int

// Other is an import, which takes no part in a move.
const (
	Keep Action = iota
	Update
	Replace
	Create
	Delete
	Other
)

// Type gives the resource's type.
func (o *Object) Type() string { return o.Address.Resource().Kind }

// Stays reports whether the object is in the state and in the configuration, at the same address.
func (o *Object) Stays() bool { return o.Action == Keep || o.Action == Update || o.Action == Replace }

// A KeyRename is an entry of the provider's setting renamed.
type KeyRename struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Holding string `json:"holding"`
}

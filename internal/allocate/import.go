package allocate

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// ImportID is what a fault in an import id has as its argument.
const ImportID = "id"

// Import reads an import id, which is the JSON of the map from keys to what they have.
func (t ValueType[V]) Import(id string) (Ledger[V], *fault.List) {
	ledger := Ledger[V]{Assigned: map[string]V{}, Imported: true}
	faults := &fault.List{}
	entries, ok := readObject(id)
	if !ok {
		faults.Add(fault.In(ImportID, "the import id is not a JSON object of keys and what they have. "+
			"Write one such as %s: in single quotes in a shell, or with jsonencode() in an import block.", t.exampleID))
	}
	if faults.Add(limit.Keys(ImportID, len(entries))) {
		return ledger, faults
	}
	read := t.Reader()
	for _, entry := range entries {
		// The engine normalises every string of a configuration, so these must be normalised to match.
		key := norm.NFC.String(entry.key)
		text := norm.NFC.String(entry.text)
		place := fault.Root(ImportID).Key(key)
		if _, repeated := ledger.Assigned[key]; repeated {
			faults.Add(fault.At(place, "is there twice. Keep one."))
			continue
		}
		value, f := read(place, text)
		faults.Add(f)
		ledger.Assigned[key] = value
	}
	return ledger, faults
}

const redoImport = "If the import id was wrong, " +
	"take the allocation out of the state if it is there (terraform state rm), and import it again."

// checkNoneDropped requires that a configuration has every key that was imported.
func checkNoneDropped[V comparable](imported Ledger[V], argument string, keys keySet, faults *fault.List) {
	for _, key := range slices.Sorted(maps.Keys(imported.Assigned)) {
		if !keys[key] {
			faults.Add(fault.In(argument, "the import gave %q %v, and the configuration would drop it. "+
				"Add the key to %s or pinned.", key, imported.Assigned[key], argument).And(redoImport))
		}
	}
}

// checkNoneChanged requires that every key that was imported keeps what it has.
func checkNoneChanged[V comparable](imported, next Ledger[V], argument string, faults *fault.List) {
	for _, key := range slices.Sorted(maps.Keys(imported.Assigned)) {
		if was, now := imported.Assigned[key], next.Assigned[key]; was != now {
			faults.Add(fault.In(argument, "the import gave %q %v, and the configuration would change it to %v. "+
				"Make the arguments agree with what it has; a later apply can change it.",
				key, was, now).And(redoImport))
		}
	}
}

type idEntry struct{ key, text string }

// readObject reads a JSON object of strings and numbers. Unmarshal would drop a repeated key in silence.
func readObject(text string) ([]idEntry, bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, false
	}
	var entries []idEntry
	for decoder.More() {
		token, _ := decoder.Token()
		key, ok := token.(string)
		if !ok {
			return nil, false
		}
		token, _ = decoder.Token()
		switch value := token.(type) {
		case string:
			entries = append(entries, idEntry{key, value})
		case json.Number:
			entries = append(entries, idEntry{key, value.String()})
		default:
			return nil, false
		}
	}
	closing, _ := decoder.Token()
	if _, err := decoder.Token(); closing != json.Delim('}') || !errors.Is(err, io.EOF) {
		return nil, false
	}
	return entries, true
}

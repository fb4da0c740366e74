package allocate

import (
	"encoding/json"
	"errors"
	"io"
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/cidrs"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
)

// ImportID is what a fault in an import id has as its argument.
const ImportID = "id"

// ImportSubnets reads the id of a subnet allocation: the JSON of its cidr_blocks.
func ImportSubnets(id string) (Ledger[netip.Prefix], *fault.List) {
	var space cidrs.Space[*fault.Place]
	return parseImport(id, `{"web":"10.0.0.0/24"}`, func(place *fault.Place, text string) (netip.Prefix, *fault.Fault) {
		block, f := cidrs.Parse(place, text)
		if f != nil {
			return block, f
		}
		if other, taken := space.Find(block, func(p *fault.Place) bool { return p != nil }); taken {
			return block, fault.At(place, "is %s, which overlaps %s. Blocks of one allocation are disjoint: correct one, or import them into two.", block, other)
		}
		space.Set(block, place)
		return block, nil
	})
}

// ImportNumbers reads the id of a number allocation: the JSON of its numbers.
func ImportNumbers(id string) (Ledger[int64], *fault.List) {
	owners := map[int64]*fault.Place{}
	return parseImport(id, `{"ssh":110}`, func(place *fault.Place, text string) (int64, *fault.Fault) {
		number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil {
			return 0, fault.At(place, "is not a whole number. Write one, such as 110.")
		}
		if other, taken := owners[number]; taken {
			return 0, fault.At(place, "is %d, and so is %s. Numbers of one allocation differ: correct one, or import them into two.", number, other)
		}
		owners[number] = place
		return number, nil
	})
}

func parseImport[V comparable](id, example string, parse func(*fault.Place, string) (V, *fault.Fault)) (Ledger[V], *fault.List) {
	ledger, faults := Ledger[V]{Assigned: map[string]V{}, Imported: true}, &fault.List{}
	pairs, ok := readObject(id)
	if !ok {
		faults.Add(fault.In(ImportID, "the import id is not a JSON object of keys and what they have. Write one such as %s: in single quotes in a shell, or with jsonencode() in an import block.", example))
	}
	if faults.Add(limit.Keys(ImportID, len(pairs))) {
		return ledger, faults
	}
	for _, pair := range pairs {
		key := norm.NFC.String(pair.key) // as the engine has every key of a configuration
		place := fault.Root(ImportID).Key(key)
		if _, repeated := ledger.Assigned[key]; repeated {
			faults.Add(fault.At(place, "is there twice. Keep one."))
			continue
		}
		value, f := parse(place, pair.text)
		faults.Add(f)
		ledger.Assigned[key] = value
	}
	return ledger, faults
}

type pair struct{ key, text string }

// readObject reads a JSON object of strings and numbers. Unmarshal would drop a repeated key in silence.
func readObject(text string) ([]pair, bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, false
	}
	var pairs []pair
	for decoder.More() {
		token, _ := decoder.Token()
		key, ok := token.(string)
		if !ok {
			return nil, false
		}
		token, _ = decoder.Token()
		switch value := token.(type) {
		case string:
			pairs = append(pairs, pair{key, value})
		case json.Number:
			pairs = append(pairs, pair{key, value.String()})
		default:
			return nil, false
		}
	}
	closing, _ := decoder.Token()
	if _, err := decoder.Token(); closing != json.Delim('}') || !errors.Is(err, io.EOF) {
		return nil, false
	}
	return pairs, true
}

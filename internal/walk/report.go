package walk

import "github.com/stablekeys/terraform-provider-stablekeys/internal/fault"

// A Report gathers what stands between a call and its result. The zero value is empty and ready.
type Report struct {
	Faults fault.List
	// LoneNames are the places where a lone value stood for a list of one, and so became a name.
	LoneNames []*fault.Place

	deciding []*fault.Place
	// causes has the real unknowns behind a place that only stands for them, as an unknown match does.
	causes  map[*fault.Place][]*fault.Place
	refused bool
}

// KeysUnknown records unknown places that decide keys.
func (r *Report) KeysUnknown(places ...*fault.Place) { r.deciding = append(r.deciding, places...) }

// Clear reports whether there is neither a fault nor an unknown that decides a key.
func (r *Report) Clear() bool { return !r.Faults.Any() && len(r.deciding) == 0 }

// TakeDeciding gives the unknown places that decide keys, and forgets them. Two may be spelt alike.
func (r *Report) TakeDeciding() (places []*fault.Place) {
	seen := map[*fault.Place]bool{}
	var add func([]*fault.Place)
	add = func(more []*fault.Place) {
		for _, place := range more {
			if seen[place] {
				continue
			}
			if seen[place] = true; r.causes[place] == nil {
				places = append(places, place)
			}
			add(r.causes[place])
		}
	}
	add(r.deciding)
	r.deciding = nil
	return places
}

// standFor makes one place that stands for several unknown ones.
func (r *Report) standFor(causes []*fault.Place) *fault.Place {
	if len(causes) == 1 {
		return causes[0]
	}
	if r.causes == nil {
		r.causes = map[*fault.Place][]*fault.Place{}
	}
	place := new(*causes[0])
	r.causes[place] = causes
	return place
}

// Refuse records that the call is past a limit, if f is not nil, and reports whether it is. Nothing more is read.
func (r *Report) Refuse(f *fault.Fault) bool {
	if !r.refused {
		r.refused = r.Faults.Add(f)
	}
	return r.refused
}

// stopped reports whether reading on is of no use.
func (r *Report) stopped() bool { return r.refused || r.Faults.Full() }

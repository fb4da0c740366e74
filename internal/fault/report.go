package fault

// A Report gathers what stands between a call and its result. The zero value is empty and ready.
type Report struct {
	Faults List

	deciding []*Place
	refused  bool
}

// KeysUnknown records unknown places that decide keys. A nil place is none.
func (r *Report) KeysUnknown(places ...*Place) {
	for _, place := range places {
		if place != nil {
			r.deciding = append(r.deciding, place)
		}
	}
}

// Clear reports whether there is neither a fault nor an unknown that decides a key.
func (r *Report) Clear() bool { return !r.Faults.Any() && len(r.deciding) == 0 }

// TakeDeciding gives the unknown places that decide keys, and forgets them. Two may be spelt alike.
func (r *Report) TakeDeciding() (places []*Place) {
	seen := map[*Place]bool{}
	var add func([]*Place)
	add = func(more []*Place) {
		for _, place := range more {
			if seen[place] {
				continue
			}
			seen[place] = true
			if place.several == nil {
				places = append(places, place)
			} else {
				add(*place.several)
			}
		}
	}
	add(r.deciding)
	r.deciding = nil
	return places
}

// Refuse records that the call is past a limit, if f is not nil, and reports whether it is. Nothing more is read.
func (r *Report) Refuse(f *Fault) bool {
	if !r.refused {
		r.refused = r.Faults.Add(f)
	}
	return r.refused
}

// Stopped reports whether reading on is of no use.
func (r *Report) Stopped() bool { return r.refused || r.Faults.Full() }

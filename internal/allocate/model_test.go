package allocate

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

var modelKeys = []string{"a", "b", "c", "d", "e", "f", "g"}

// A subject is an allocator, with edits to its request and a naive model of its answers.
type subject[V comparable, R Request[V]] struct {
	// edit gives a changed copy of a request.
	edit func(*rapid.T, R, Ledger[V]) R
	// model gives the assignments, or nil for a fault. It tries every candidate in turn.
	model func(R, Ledger[V]) map[string]V
	// check tests what must hold of any answer, without the model.
	check func(t *rapid.T, before, after R, prior, next Ledger[V])
	// refused, if set, tests a fault's message.
	refused func(t *rapid.T, request R, prior Ledger[V], message string)
}

// run applies a random sequence of edits. One that is refused is undone, as a user would undo it.
func (s subject[V, R]) run(t *rapid.T, request R) {
	var ledger Ledger[V]
	for range 20 {
		edited := s.edit(t, request, ledger)
		for range rapid.IntRange(0, 2).Draw(t, "more edits") {
			edited = s.edit(t, edited, ledger)
		}
		outcome, faults := Plan(ledger, Config[V]{Request: edited})
		t.Logf("%+v\n  gives %+v %s", edited, outcome.Ledger, faults)
		if again, same := Plan(ledger, Config[V]{Request: edited}); !reflect.DeepEqual(outcome, again) || faults.String() != same.String() {
			t.Fatalf("the same request then gave %+v %s", again, same)
		}
		want := s.model(edited, ledger)
		if faults.Any() != (want == nil) || want != nil && !maps.Equal(outcome.Assigned, want) {
			t.Fatalf("the model gives %v", want)
		}
		if faults.Any() {
			if s.refused != nil {
				s.refused(t, edited, ledger, faults.String())
			}
			continue
		}
		s.check(t, request, edited, ledger, outcome.Ledger)
		if settled, faults := Plan(outcome.Ledger, Config[V]{Request: edited}); faults.Any() || !reflect.DeepEqual(settled, Outcome[V]{Ledger: outcome.Ledger}) {
			t.Fatalf("a second plan is not empty: %+v %s", settled, faults)
		}
		request, ledger = edited, outcome.Ledger
	}
}

func draw[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func cloned[V any](m map[string]V) map[string]V {
	clone := map[string]V{}
	maps.Copy(clone, m)
	return clone
}

func valuesOf[V any](m map[string]V) []V { return slices.Collect(maps.Values(m)) }

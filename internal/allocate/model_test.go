package allocate

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

var modelKeys = []string{"a", "b", "c", "d", "e", "f", "g"}

// A subject is an allocator, with edits to its request and a naive model of its answers. Renames are the same
// for all, so its model and its check get a prior ledger that has the new names already.
type subject[V comparable, R Request[V]] struct {
	// edit and rename give a changed copy of a request.
	edit   func(*rapid.T, R, Ledger[V]) R
	rename func(request R, from, to string) R
	// hide gives a request as the provider reads it while part of it is unknown.
	hide func(*rapid.T, R) (R, Unknown)
	// model gives the assignments, or nil for a fault. It tries every candidate in turn.
	model func(R, Ledger[V]) map[string]V
	// check tests the promises themselves, without the model.
	check func(t *rapid.T, request R, prior Ledger[V], next Outcome[V])
	// refused, if set, tests a fault's message.
	refused func(t *rapid.T, request R, prior Ledger[V], message string)
}

// run applies a random sequence of edits. One that is refused is undone, as a user would undo it.
func (s subject[V, R]) run(t *rapid.T, start R) {
	applied, ledger := Config[V]{Request: start}, Ledger[V]{}
	for range 20 {
		config := applied
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			config = s.change(t, config, ledger)
		}
		request := config.Request.(R)
		outcome, faults := Plan(ledger, config)
		t.Logf("%+v\n  gives %+v %s", config, outcome, faults)
		if again, same := Plan(ledger, config); !reflect.DeepEqual(outcome, again) || faults.String() != same.String() {
			t.Fatalf("the same request then gave %+v %s", again, same)
		}

		var want map[string]V
		prior, renames := modelRenames(ledger, config)
		if renames {
			want = s.model(request, prior)
		}
		if faults.Any() != (want == nil) || want != nil && !maps.Equal(outcome.Assigned, want) {
			t.Fatalf("the model gives %v", want)
		}
		if faults.Any() {
			if renames && s.refused != nil {
				s.refused(t, request, prior, faults.String())
			}
			continue
		}

		s.check(t, request, prior, outcome)
		s.checkPreview(t, config, ledger, prior, outcome)
		if settled, faults := Plan(outcome.Ledger, config); faults.Any() || !reflect.DeepEqual(settled, Outcome[V]{Ledger: outcome.Ledger}) {
			t.Fatalf("a second plan is not empty: %+v %s", settled, faults)
		}
		applied, ledger = config, outcome.Ledger
	}
	s.checkRenamingAll(t, applied.Request.(R), ledger)
}

func (s subject[V, R]) change(t *rapid.T, config Config[V], ledger Ledger[V]) Config[V] {
	request := config.Request.(R)
	if draw(t, true, true, true, true, false) {
		config.Request = s.edit(t, request, ledger)
		return config
	}
	from, to := draw(t, modelKeys...), draw(t, modelKeys...)
	config.Renamed = cloned(config.Renamed)
	switch config.Renamed[from] = to; draw(t, "rename", "rename", "entry alone", "forget", "revert") {
	case "revert":
		delete(config.Renamed, from)
		if newKey, wasRenamed := ledger.Renamed[from]; wasRenamed {
			config.Request = s.rename(request, newKey, from)
		}
	case "rename":
		config.Request = s.rename(request, from, to)
	case "forget":
		config.Renamed = nil
	}
	return config
}

// modelRenames follows each entry one name at a time. It reports false if two keys go to one, or one to two.
func modelRenames[V comparable](ledger Ledger[V], config Config[V]) (Ledger[V], bool) {
	_, listed := config.Request.Listed()
	wanted := func(key string) bool { return slices.Contains(listed, key) || has(config.Request.Pins(), key) }
	follow := func(entries map[string]string, old string) string {
		newKey := entries[old]
		for range modelKeys {
			if !wanted(newKey) && !has(ledger.Assigned, newKey) {
				newKey = entries[newKey]
			}
		}
		return newKey
	}
	canPass := func(from, to string) bool {
		return has(ledger.Assigned, from) && !wanted(from) && wanted(to) && !has(ledger.Assigned, to)
	}

	configured := map[string]string{}
	for old := range config.Renamed {
		if newKey := follow(config.Renamed, old); canPass(old, newKey) {
			configured[old] = newKey
		}
	}
	passes := cloned(configured)
	for old, entry := range ledger.Renamed {
		newKey := follow(ledger.Renamed, old)
		if config.Renamed[old] == entry || !canPass(newKey, old) || has(configured, newKey) || slices.Contains(valuesOf(configured), old) {
			continue
		}
		if has(passes, newKey) {
			return ledger, false
		}
		passes[newKey] = old
	}

	next := Ledger[V]{Assigned: ledger.Assigned, Released: slices.Clone(ledger.Released), Order: ledger.Order}
	for from, to := range passes {
		if has(next.Assigned, to) {
			return ledger, false
		}
		next.Assigned = rekeyed(next.Assigned, from, to)
		next.Order = renamedIn(next.Order, from, to)
		for i, release := range next.Released {
			if release.Key == from {
				next.Released[i].Key = to
			}
		}
	}
	return next, true
}

// checkPreview requires that what a plan shows while something is unknown is what the apply gives, and that no
// existing key turns unknown without a warning.
func (s subject[V, R]) checkPreview(t *rapid.T, config Config[V], ledger, prior Ledger[V], applied Outcome[V]) {
	if draw(t, false, false, false, true) {
		config.Renamed, config.Unknown = nil, unknownIn("renamed")
	} else {
		config.Request, config.Unknown = s.hide(t, config.Request.(R))
	}
	partial, faults := Plan(ledger, config)
	if faults.Any() {
		if !strings.Contains(faults.String(), "depends on first, with -target") {
			t.Fatalf("with %+v, a sound request is refused with no way out: %s", config.Unknown, faults)
		}
		return
	}
	keys := slices.Concat(slices.Sorted(maps.Keys(partial.Assigned)), partial.Pending)
	if slices.Sort(keys); !slices.Equal(keys, slices.Sorted(maps.Keys(applied.Assigned))) {
		t.Fatalf("with %+v, the plan has the keys %v", config.Unknown, keys)
	}
	for key, value := range partial.Assigned {
		if value != applied.Assigned[key] {
			t.Fatalf("with %+v, the plan gives %q %v", config.Unknown, key, value)
		}
	}
	lost := slices.DeleteFunc(partial.Pending, func(key string) bool { return !has(prior.Assigned, key) })
	checkWarnedOf(t, partial.Warnings, lost)
}

// checkRenamingAll requires that renaming every key changes nothing else, and that reversing or reverting that undoes it.
func (s subject[V, R]) checkRenamingAll(t *rapid.T, request R, ledger Ledger[V]) {
	edited, renames := request, map[string]string{}
	for key := range ledger.Assigned {
		edited, renames[key], renames["new "+key] = s.rename(edited, key, "new "+key), "new "+key, key
	}
	there, faults := Plan(ledger, Config[V]{Request: edited, Renamed: renames})
	for key, value := range ledger.Assigned {
		if faults.Any() || there.Assigned["new "+key] != value || len(there.Warnings) > 0 {
			t.Fatalf("renaming every key gives %+v %s", there, faults)
		}
	}
	for way, entries := range map[string]map[string]string{"reversing": renames, "reverting": nil} {
		back, faults := Plan(there.Ledger, Config[V]{Request: request, Renamed: entries})
		if faults.Any() || !maps.Equal(back.Assigned, ledger.Assigned) || !slices.Equal(back.Released, ledger.Released) {
			t.Fatalf("%s the renames gives %+v %s", way, back, faults)
		}
	}
}

// checkWarnedOf requires that the warnings, those about renames apart, have a line for just these keys.
func checkWarnedOf(t *rapid.T, warnings []Warning, keys []string) {
	for _, key := range modelKeys {
		warned := slices.ContainsFunc(warnings, func(w Warning) bool { return w.Argument != "renamed" && strings.Contains(w.Detail, "\n  \""+key+`"`) })
		if warned != slices.Contains(keys, key) {
			t.Fatalf("want warnings about %v, got %v", keys, warnings)
		}
	}
}

// checkOneOwnerEach tests what holds of numbers and addresses alike: no two keys share one, none is handed on while
// it may be live, and released has all that was given up.
func checkOneOwnerEach[V comparable](t *rapid.T, pins map[string]V, prior, next Ledger[V]) {
	seen := map[V]bool{}
	for key, value := range next.Assigned {
		if seen[value] {
			t.Fatalf("%q shares %v", key, value)
		}
		seen[value] = true
		if was, existed := prior.Assigned[key]; (!existed || value != was) && !has(pins, key) && slices.Contains(valuesOf(prior.Assigned), value) {
			t.Fatalf("%q took what another key may still be using", key)
		}
	}
	if want := slices.DeleteFunc(everHeld(prior), func(r Release[V]) bool { return seen[r.Value] }); !slices.Equal(next.Released, want) {
		t.Fatalf("released should be %v", want)
	}
}

func everHeld[V comparable](ledger Ledger[V]) []Release[V] {
	all := slices.Clone(ledger.Released)
	for _, key := range slices.Sorted(maps.Keys(ledger.Assigned)) {
		all = append(all, Release[V]{key, ledger.Assigned[key]})
	}
	return all
}

func unknownIn(argument string) Unknown { return Unknown{Arguments: []string{argument}} }

// hideOne makes one element of a map unknown, if it has any.
func hideOne[V any](t *rapid.T, argument string, m map[string]V) (map[string]V, Unknown) {
	m, unknown := cloned(m), unknownIn(argument)
	if len(m) > 0 {
		key := draw(t, slices.Sorted(maps.Keys(m))...)
		delete(m, key)
		unknown.Keys = map[string]string{key: argument}
	}
	return m, unknown
}

func draw[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func cloned[V any](m map[string]V) map[string]V {
	clone := map[string]V{}
	maps.Copy(clone, m)
	return clone
}

func valuesOf[V any](m map[string]V) []V { return slices.Collect(maps.Values(m)) }

func without(keys []string, key string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(k string) bool { return k == key })
}

// renamedIn puts a new key in an old one's place, or takes the old one out if the new one is there already.
func renamedIn(keys []string, from, to string) []string {
	i := slices.Index(keys, from)
	if i < 0 || slices.Contains(keys, to) {
		return without(keys, from)
	}
	return slices.Replace(slices.Clone(keys), i, i+1, to)
}

func rekeyed[V any](m map[string]V, from, to string) map[string]V {
	m = cloned(m)
	if value, ok := m[from]; ok {
		delete(m, from)
		m[to] = value
	}
	return m
}

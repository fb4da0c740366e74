package plan

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Leaf is a string, a number, a bool or an unknown, somewhere in an object's values. Nulls give no leaf.
type Leaf struct {
	// Path leads from the attribute to the leaf. Place is the same without indexes, since a set's order means
	// nothing and the JSON does not tell a set from a list.
	Path, Place     string
	Text            string
	Unknown, Secret bool
	// Blank is "", 0 or false, which older providers store where the configuration has null.
	Blank bool
}

// A PlacedText is what a leaf has in common with those of other objects that hold the same value there.
type PlacedText struct{ Place, Text string }

// PlacedText gives the leaf's place and text.
func (l Leaf) PlacedText() PlacedText { return PlacedText{l.Place, l.Text} }

// These start the steps of a path. No attribute's name has either.
const (
	nameStep  = "\x00"
	indexStep = "\x01"
)

// Attribute gives the name that a place starts with.
func Attribute(place string) string {
	name, _, _ := strings.Cut(place, nameStep)
	return name
}

// Parent gives the place that holds another, or "" for an attribute.
func Parent(place string) string { return place[:max(strings.LastIndex(place, nameStep), 0)] }

// IsTag reports whether a place is in the tags, or in what other clouds call labels.
func IsTag(place string) bool {
	return slices.Contains([]string{"tags", "tags_all", "labels"}, Attribute(place))
}

// InList reports whether a list or a set lies on the way to the leaf.
func (l Leaf) InList() bool { return l.Path != l.Place }

// ByAttribute groups the leaves of an object.
func ByAttribute(leaves []Leaf) map[string][]Leaf {
	groups := map[string][]Leaf{}
	for start := 0; start < len(leaves); {
		name, end := Attribute(leaves[start].Place), start+1
		for end < len(leaves) && Attribute(leaves[end].Place) == name {
			end++
		}
		groups[name] = leaves[start:end]
		start = end
	}
	return groups
}

// A tree is a decoded JSON value beside its two masks, each of which is a bool or has the value's shape.
type tree struct{ value, unknown, secret any }

// A flattener turns trees into leaves. The instances of a block have the same paths, so it spells each path once.
type flattener struct {
	paths map[[3]string]string
	found []Leaf
}

func (f *flattener) leaves(t tree) []Leaf {
	f.found = f.found[:0]
	for _, name := range t.names() {
		// A provider stores timeouts as they were last written, and they say nothing about the object.
		if name != "timeouts" {
			path := f.join("", "", name)
			f.add(t.child(name), path, path)
		}
	}
	return append([]Leaf(nil), f.found...)
}

func (f *flattener) join(path, step, name string) string {
	parts := [3]string{path, step, name}
	joined, ok := f.paths[parts]
	if !ok {
		joined = path + step + name
		f.paths[parts] = joined
	}
	return joined
}

func (f *flattener) add(t tree, path, place string) {
	leaf := Leaf{Path: path, Place: place, Unknown: t.unknown == true, Secret: t.secret == true}
	if leaf.Unknown {
		f.found = append(f.found, leaf)
		return
	}
	switch v := t.value.(type) {
	case string:
		leaf.Text, leaf.Blank = v, v == ""
	case json.Number:
		leaf.Text, leaf.Blank = v.String(), v == "0"
	case bool:
		leaf.Text, leaf.Blank = strconv.FormatBool(v), !v
	case []any:
		for i := range v {
			f.add(t.element(i), f.join(path, indexStep, strconv.Itoa(i)), place)
		}
		return
	default:
		for _, name := range t.names() {
			f.add(t.child(name), f.join(path, nameStep, name), f.join(place, nameStep, name))
		}
		return
	}
	f.found = append(f.found, leaf)
}

// names gives an object's attributes in order. An unknown one is in the mask alone.
func (t tree) names() []string {
	known, _ := t.value.(map[string]any)
	unknown, _ := t.unknown.(map[string]any)
	names := make([]string, 0, len(known)+len(unknown))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(known)), maps.Keys(unknown))
	slices.Sort(names)
	return slices.Compact(names)
}

func (t tree) child(name string) tree {
	return t.descend(func(v any) any {
		object, _ := v.(map[string]any)
		return object[name]
	})
}

func (t tree) element(i int) tree {
	return t.descend(func(v any) any {
		if list, _ := v.([]any); i < len(list) {
			return list[i]
		}
		return nil
	})
}

func (t tree) descend(step func(any) any) tree {
	inner := tree{step(t.value), step(t.unknown), step(t.secret)}
	if t.secret == true {
		inner.secret = true
	}
	return inner
}

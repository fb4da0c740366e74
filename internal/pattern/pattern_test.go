package pattern

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

func source(text string) Source { return Source{Text: text, Place: fault.Root("setting")} }

var goodPaths = map[string][]Level{
	"from.{kind=groups?|'a|b'}.{x:@}": {{Name: "kind", Steps: Attrs{{"from", false}}, Union: []Attr{{"groups", true}, {"a|b", false}}}, {Name: "x", ByKey: true}},
	"{a:0..}.n.{b:1..}":               {{Name: "a", Counted: true}, {Name: "b", Steps: Attrs{{"n", false}}, Counted: true, First: 1}},
	"{vpc}.subnets?.{sub-net_2}":      {{Name: "vpc"}, {Name: "sub-net_2", Steps: Attrs{{"subnets", true}}}},
	"'it''s.{odd}'?._x.{a:#}":         {{Name: "a", Steps: Attrs{{"it's.{odd}", true}, {"_x", false}}, ByIndex: true}},
	"{vm:tags.'Full Name'}":           {{Name: "vm", NamedBy: Attrs{{"tags", false}, {"Full Name", false}}}},
}

var badPaths = map[string]string{
	"{a:2..}":         "neither 0 nor 1",
	"{a:1..3}":        `has "3"`,
	"{a=}":            "an attribute's name",
	"{a=b|}":          "an attribute's name",
	"{a=b|b?}":        "twice",
	"{a=b.c|d}":       "is one step",
	"{a:@b}":          `has "b"`,
	"":                "is empty",
	"{a}.b":           "does not end in a level",
	"{a}..{b}":        `has "." at character 5`,
	"{a}.":            "ends where an attribute's name should come",
	"{a}{b}":          "where a dot or the end should come",
	"{a}?":            "A ? follows an attribute",
	"{a}.{a}":         `two levels called "a"`,
	"{_a}":            "A level's name starts with a letter",
	"{ a }":           `has " " at character 2`,
	"{a":              `ends where "}" should come`,
	"{a:name?}":       "has a ? after",
	"{a:#.b}":         `has "." at character 5`,
	"{a}.subnets[*]":  "write a level",
	"*.{a}":           "write a level",
	"'é.{a}":          "the closing quote",
	"'é'.Sub Net.{a}": `has " " at character 8`,
}

func TestParsePath(t *testing.T) {
	for text, want := range goodPaths {
		if path, f := ParsePath(source(text)); f != nil || !reflect.DeepEqual(path.Levels, want) {
			t.Errorf("%s: got %+v, %v", text, path.Levels, f)
		}
	}
	refuses(t, ParsePath, badPaths)
}

var goodTemplates = map[string][]Piece{
	"{a}-{b.c.'d e'}": {{Level: "a"}, {Text: "-"}, {Level: "b", Attrs: Attrs{{"c", false}, {"d e", false}}}},
	"{{{a}}}.'?é":     {{Text: "{"}, {Level: "a"}, {Text: "}.'?é"}},
}

var badTemplates = map[string]string{
	"{a}}": "written twice", "{a": "ends where", "{}": "a level's name", "{a.b?}": "has a ? after", "{a:b}": `has ":"`,
	"{a?}": `has "?"`, "{a#}": "{a:#} in the path", "{a:#}": "{a:#} in the path", "{a | lower}": "no expressions", "{lower(a)}": "no expressions",
}

func TestParseTemplate(t *testing.T) {
	for text, want := range goodTemplates {
		if template, f := ParseTemplate(source(text)); f != nil || !reflect.DeepEqual(template.Pieces, want) {
			t.Errorf("%s: got %+v, %v", text, template.Pieces, f)
		}
	}
	refuses(t, ParseTemplate, badTemplates)
}

var goodSought = map[string][]Piece{
	"{a?}-{b.c?.d}{e.f?}": {{Level: "a", Optional: true}, {Text: "-"}, {Level: "b", Attrs: Attrs{{"c", true}, {"d", false}}}, {Level: "e", Attrs: Attrs{{"f", true}}, Optional: true}},
}

func TestParseSought(t *testing.T) {
	for text, want := range goodSought {
		if template, f := ParseSought(source(text)); f != nil || !reflect.DeepEqual(template.Pieces, want) {
			t.Errorf("%s: got %+v, %v", text, template.Pieces, f)
		}
	}
}

var goodReferences = map[string]Reference{
	"app-1.{a.b?}/{_key}.'x.y'": {
		Steps:        [][]Segment{{{"app-1", -1}}, {{"", 0}, {"/", -1}, {"", 1}}, {{"x.y", -1}}},
		Placeholders: []Placeholder{{Attrs: Attrs{{"a", false}, {"b", true}}, Optional: true}, {Key: true, Attrs: Attrs{}}},
	},
	"{a?}.{_value.a}.{'_key'}": {
		Steps:        [][]Segment{{{"", 0}}, {{"", 0}}, {{"", 1}}},
		Placeholders: []Placeholder{{Attrs: Attrs{{"a", false}}}, {Attrs: Attrs{{"_key", false}}}},
	},
}

var badReferences = map[string]string{
	"a..b": "a step", "a?.b": "inside the braces", "a[0].b": "no indexes", "a'b'": "whole step", "{_key.a}": "which is text", "{a": "ends where",
}

func TestParseReference(t *testing.T) {
	for text, want := range goodReferences {
		want.Source = source(text)
		if reference, f := ParseReference(want.Source); f != nil || !reflect.DeepEqual(reference, want) {
			t.Errorf("%s: got %+v, %v", text, reference, f)
		}
	}
	refuses(t, ParseReference, badReferences)
}

var goodParts = map[string]Part{
	"vm.tags?.Name": {Head: "vm", Attrs: Attrs{{"tags", true}, {"Name", false}}},
	"rule#":         {Head: "rule", Attrs: Attrs{}, Index: true},
}

var badParts = map[string]string{
	"{vm}": "A part has no braces", "vm.": "ends where", "!vm.on": "unless", "vm.n >= 2": `has ">="`, "vm.a or vm.b": `has "or"`, "vm.disks#": "not alone", "vm#.x": "not alone",
}

func TestParsePartAndAttrs(t *testing.T) {
	for text, want := range goodParts {
		want.Source = source(text)
		if part, f := ParsePart(want.Source); f != nil || !reflect.DeepEqual(part, want) {
			t.Errorf("%s: got %+v, %v", text, part, f)
		}
	}
	refuses(t, ParsePart, badParts)
	refuses(t, ParseAttrs, map[string]string{"a?": "has a ? after", "Full Name": "single quotes"})
}

func refuses[T any](t *testing.T, parse func(Source) (T, *fault.Fault), bad map[string]string) {
	t.Helper()
	for text, want := range bad {
		if _, f := parse(source(text)); f == nil || !strings.Contains(f.String(), want) {
			t.Errorf("%s: want a fault that says %s, got %v", text, want, f)
		}
	}
}

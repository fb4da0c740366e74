package pattern

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// fuzz requires of a parser that it names the setting in a fault, and that what it accepts means the same
// when it is spelt out again.
func fuzz[T, W any](f *testing.F, good map[string]W, bad map[string]string, parse func(Source) (T, *fault.Fault), spell func(T) string, meaning func(T) W) {
	for text := range good {
		f.Add(text)
	}
	for text := range bad {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, wrong := parse(source(text))
		if wrong != nil {
			if !strings.HasPrefix(wrong.String(), "setting ") || !strings.HasSuffix(wrong.String(), ".") {
				t.Fatalf("%q: a badly worded fault: %s", text, wrong)
			}
			return
		}
		if len(spell(parsed)) > 4096 {
			return
		}
		if again, wrong := parse(source(spell(parsed))); wrong != nil || !reflect.DeepEqual(meaning(parsed), meaning(again)) {
			t.Fatalf("%q is %+v, but %q is %+v, %v", text, parsed, spell(parsed), again, wrong)
		}
	})
}

var doubleBraces = strings.NewReplacer("{", "{{", "}", "}}")

func FuzzPath(f *testing.F) {
	fuzz(f, goodPaths, badPaths, ParsePath, func(path Path) string {
		var steps []string
		for _, level := range path.Levels {
			if len(level.Steps) > 0 {
				steps = append(steps, level.Steps.String())
			}
			var union []string
			for _, member := range level.Union {
				union = append(union, Attrs{member}.String())
			}
			naming := ":" + level.NamedBy.String() + map[bool]string{true: "#"}[level.ByIndex] + map[bool]string{true: "@"}[level.ByKey]
			if level.Counted {
				naming = ":" + strconv.Itoa(level.First) + ".."
			}
			steps = append(steps, "{"+level.Name+strings.TrimSuffix(naming, ":")+strings.TrimSuffix("="+strings.Join(union, "|"), "=")+"}")
		}
		return strings.Join(steps, ".")
	}, func(path Path) []Level { return path.Levels })
}

func spellTemplate(template Template) (text string) {
	for _, piece := range template.Pieces {
		if text += doubleBraces.Replace(piece.Text); piece.Attrs != nil {
			text += "{" + piece.Level + "." + piece.Attrs.String() + "}"
		} else if piece.Level != "" {
			text += "{" + piece.Level + map[bool]string{true: "?"}[piece.Optional] + "}"
		}
	}
	return text
}

func piecesOf(template Template) []Piece { return template.Pieces }

func FuzzTemplate(f *testing.F) {
	fuzz(f, goodTemplates, badTemplates, ParseTemplate, spellTemplate, piecesOf)
}

func FuzzSought(f *testing.F) {
	fuzz(f, goodSought, badTemplates, ParseSought, spellTemplate, piecesOf)
}

func FuzzPart(f *testing.F) {
	fuzz(f, goodParts, badParts, ParsePart, func(part Part) string {
		return append(Attrs{{Name: part.Head}}, part.Attrs...).String() + map[bool]string{true: "#"}[part.Index]
	}, func(part Part) Part { return Part{Head: part.Head, Attrs: part.Attrs, Index: part.Index} })
}

func FuzzReference(f *testing.F) {
	spellPlaceholder := func(placeholder Placeholder) string {
		head := map[bool]string{true: "_key", false: "_value"}[placeholder.Key]
		if len(placeholder.Attrs) > 0 {
			return "{" + head + "." + placeholder.Attrs.String() + "}"
		}
		return "{" + head + map[bool]string{true: "?"}[placeholder.Optional] + "}"
	}
	fuzz(f, goodReferences, badReferences, ParseReference, func(reference Reference) string {
		steps := make([]string, len(reference.Steps))
		for i, step := range reference.Steps {
			for _, segment := range step {
				switch {
				case segment.Placeholder >= 0:
					steps[i] += spellPlaceholder(reference.Placeholders[segment.Placeholder])
				case len(step) == 1:
					steps[i] = Attrs{{Name: segment.Text}}.String()
				default:
					steps[i] += doubleBraces.Replace(segment.Text)
				}
			}
		}
		return strings.Join(steps, ".")
	}, func(reference Reference) Reference {
		return Reference{Steps: reference.Steps, Placeholders: reference.Placeholders}
	})
}

package pattern

import "github.com/stablekeys/terraform-provider-stablekeys/internal/fault"

// A Template builds a key, or what a join seeks: {vpc}-{subnet.zone}.
type Template struct {
	Source
	Pieces []Piece
}

// A Piece is literal text or, if it has a Level, that level's name or an attribute of its element.
type Piece struct {
	Text  string
	Level string
	Attrs Attrs
	// Optional is a "?" at the very end of the braces: null and "" are then no fault.
	Optional bool
}

// ParseTemplate parses a key template.
func ParseTemplate(source Source) (Template, *fault.Fault) { return parseTemplate(source, false) }

// ParseSought parses the template of a join, whose placeholders may have a "?".
func ParseSought(source Source) (Template, *fault.Fault) { return parseTemplate(source, true) }

func parseTemplate(source Source, mayMiss bool) (Template, *fault.Fault) {
	return parse(source, "{vpc}/{subnet}", func(s *scanner) Template {
		s.mayCompute = true
		template := Template{Source: source}
		for !s.done() {
			piece := Piece{Text: s.literal("")}
			if piece.Text == "" && s.take("{") {
				piece = s.placeholder(mayMiss)
			}
			template.Pieces = append(template.Pieces, piece)
		}
		return template
	})
}

// placeholder reads the rest of a piece whose opening brace has been taken.
func (s *scanner) placeholder(mayMiss bool) Piece {
	piece := Piece{Level: s.levelName()}
	switch {
	case s.sees("#"), s.sees(":#"):
		s.fail("has a #, which a template cannot hold. To name the elements by their positions, write {%s:#} in the path, and {%[1]s} here.", piece.Level)
	case s.take("."):
		piece.Attrs = s.attrs()
		piece.Optional = piece.Attrs[len(piece.Attrs)-1].Optional
	case mayMiss:
		piece.Optional = s.take("?")
	}
	if !mayMiss {
		s.refuseOptional(piece.Attrs, "A key cannot be made from what is missing.")
	}
	s.closeBrace()
	return piece
}

// literal reads text up to an opening brace, the end, or one of the stop characters.
func (s *scanner) literal(stops string) string {
	var text []byte
	for !s.done() && !s.seesAny(stops) {
		switch {
		case s.take("{{"), s.take("}}"):
		case s.sees("{"):
			return string(text)
		case s.sees("}"):
			s.expected(`text or "{"`, "A brace that stands for itself is written twice: }}.")
		default:
			s.pos++
		}
		text = append(text, s.Text[s.pos-1])
	}
	return string(text)
}

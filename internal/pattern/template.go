package pattern

import "github.com/stablekeys/terraform-provider-stablekeys/internal/fault"

// A Template builds a key: {vpc}-{subnet.zone}.
type Template struct {
	Source
	Pieces []Piece
}

// A Piece is literal text or, if it has a Level, that level's name or an attribute of its element.
type Piece struct {
	Text  string
	Level string
	Attrs Attrs
}

// ParseTemplate parses a key template.
func ParseTemplate(source Source) (Template, *fault.Fault) {
	return parse(source, "{vpc}/{subnet}", func(s *scanner) Template {
		template := Template{Source: source}
		for !s.done() {
			piece := Piece{Text: s.literal("")}
			if piece.Text == "" && s.take("{") {
				piece.Level = s.levelName()
				if s.take(".") {
					piece.Attrs = s.attrs()
					s.refuseOptional(piece.Attrs, "A key cannot be made from what is missing.")
				}
				s.closeBrace()
			}
			template.Pieces = append(template.Pieces, piece)
		}
		return template
	})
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

package fault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/spelling"
)

// byteOrderMark starts a file that a spreadsheet saves as "CSV UTF-8". csvdecode leaves it in the first header.
const byteOrderMark = "\ufeff"

// Headers gives the headers that a name holds: several, if it is the first row of a file that separates its cells
// with semicolons or tabs.
func Headers(name string) []string {
	return strings.Split(strings.ReplaceAll(name, "\t", ";"), ";")
}

// Disguise explains a name in the data that is the wanted name, but for the way in which a CSV file was
// saved, and gives the HCL that cures it. It is empty for any other name.
func Disguise(found, wanted string) string {
	const unmarked = `trimprefix(file("rows.csv"), "\ufeff")`
	isWanted := func(header string) bool { return spelling.Trim(header) == wanted }
	text := `file("rows.csv")`
	marked := strings.HasPrefix(found, byteOrderMark)
	if marked {
		text = unmarked
	}
	switch {
	case found == wanted || wanted == "":
		return ""
	case isWanted(found) && marked:
		return fmt.Sprintf("The name %q starts with a byte order mark, which spreadsheets put before a CSV file's first header. Take it off: csvdecode(%s).", found, text)
	case isWanted(found):
		return fmt.Sprintf("The name %q has spaces around it. If it is a CSV header, trim them: [for row in rows : { for name, cell in row : trimspace(name) => cell }].", found)
	}
	for _, separator := range []struct{ text, word string }{{";", "semicolons"}, {"\t", "tabs"}} {
		if slices.ContainsFunc(strings.Split(found, separator.text), isWanted) {
			return fmt.Sprintf("The name %q is a whole row of headers: the CSV file separates its cells with %s, and csvdecode needs commas. "+
				"Save it with commas or, if no cell holds either, write csvdecode(replace(%s, %q, \",\")).", found, separator.word, text, separator.text)
		}
	}
	return ""
}

// firstDisguise is Disguise for the first of some names that has one.
func firstDisguise(found []string, wanted string) string {
	for _, name := range found {
		if cause := Disguise(name, wanted); cause != "" {
			return cause
		}
	}
	return ""
}

// OneHeader is the fault of a CSV file that was read as a header and no rows. It quotes none of the names, which are cells.
func OneHeader(rows *Place) *Fault {
	return At(rows, "has no rows, because its CSV file has old Mac line ends, and csvdecode read it all as the header. "+
		`Save it with other line ends, or write csvdecode(replace(file("rows.csv"), "/\r\n?/", "\n")).`)
}

package guard

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// recordPath is where init records the backend's settings, unless TF_DATA_DIR is set. No expression can read that.
const recordPath = ".terraform/terraform.tfstate"

// locators has the settings that say where each backend keeps a state. None of them is a credential.
var locators = map[string][]string{
	"azurerm":    {"storage_account_name", "container_name", "key"},
	"cloud":      {"hostname", "organization", "workspaces"},
	"consul":     {"path", "datacenter"},
	"cos":        {"bucket", "prefix", "key"},
	"gcs":        {"bucket", "prefix"},
	"kubernetes": {"secret_suffix", "namespace"},
	"local":      {"path", "workspace_dir"},
	"oci":        {"bucket", "key", "workspace_key_prefix", "namespace"},
	"oss":        {"bucket", "prefix", "key"},
	"remote":     {"hostname", "organization", "workspaces"},
	"s3":         {"bucket", "key", "workspace_key_prefix"},
}

// A location is what the record says of where a state lies.
type location struct {
	backend  string
	settings []setting
	// isConclusive says that the settings tell the state from every other. If not, they only tell it from some.
	isConclusive bool
}

// A setting has an expression in which %s stands for the recorded settings, and its value in this state.
type setting struct {
	name, expression string
	value            cty.Value
}

// credentials matches the user, the password and the query of a URL.
var credentials = regexp.MustCompile(`//([^/]*@)?|\?.*`)

// location reads where the state lies from what init has recorded. It is empty if that record does not apply.
func (s State) location() location {
	var record struct {
		Backend struct {
			Type   string
			Config map[string]ctyjson.SimpleJSONValue
		}
	}
	text, _ := os.ReadFile(s.Config.Path(recordPath)) // A root without a backend has no record.
	isInUse := s.Config.DataDir == filepath.Dir(recordPath) && !s.IsOverridden
	if !isInUse || json.Unmarshal(text, &record) != nil {
		return location{}
	}
	textOf := func(name string) string {
		if v := record.Backend.Config[name].Value; v.Type() == cty.String {
			return v.AsString()
		}
		return ""
	}

	l := location{backend: record.Backend.Type}
	switch path, address := textOf("path"), textOf("address"); {
	case l.backend == "local" && filepath.IsAbs(path):
		// Another checkout has another folder.
		l.settings = []setting{{"path", "basename(%s.path)", cty.StringVal(filepath.Base(path))}}
	case l.backend == "local" && filepath.IsAbs(textOf("workspace_dir")):
	case l.backend == "http" && address != "":
		// Another checkout may take the address from the environment, and the query may be what names the state.
		expression := fmt.Sprintf(`sha256(replace(%%s.address, %s, ""))`, fault.Literal("/"+credentials.String()+"/"))
		l.settings = []setting{{"address", expression, cty.StringVal(digest(credentials.ReplaceAllString(address, "")))}}
	default:
		for _, name := range locators[l.backend] {
			value := record.Backend.Config[name].Value
			if value == cty.NilVal {
				value = cty.NullVal(cty.String)
			}
			l.settings = append(l.settings, setting{name, fmt.Sprintf("lookup(%%s, %q, null)", name), value})
		}
		// The local backend has its defaults. Any other has been told the place through the environment.
		isRecorded := func(s setting) bool { return !s.value.IsNull() }
		l.isConclusive = l.backend == "local" || slices.ContainsFunc(l.settings, isRecorded)
	}
	return l
}

// condition spells the comparison of a workspace and a record with this location. It holds for a record that it cannot
// read.
func (l location) condition(workspace string) string {
	rows := []string{
		fmt.Sprintf("[terraform.workspace, %s]", fault.Literal(workspace)),
		fmt.Sprintf("[backend.type, %s]", fault.Literal(l.backend)),
	}
	for _, each := range l.settings {
		value := strings.TrimSpace(string(hclwrite.TokensForValue(each.value).Bytes()))
		rows = append(rows, fmt.Sprintf("[%s, %s]", fmt.Sprintf(each.expression, "backend.config"), value))
	}
	return fmt.Sprintf("try(alltrue([for backend in [jsondecode(file(%q)).backend] : alltrue([for pair in [\n%s,\n"+
		"] : jsonencode(pair[0]) == jsonencode(pair[1])])]), true)", recordPath, strings.Join(rows, ",\n"))
}

// String words a conclusive location for a message.
func (l location) String() string {
	var parts []string
	for _, each := range l.settings {
		if each.value.Type() == cty.String && !each.value.IsNull() {
			parts = append(parts, fmt.Sprintf("%s %q", each.name, each.value.AsString()))
		}
	}
	if len(parts) == 0 {
		return "the " + l.backend + " backend"
	}
	return fmt.Sprintf("the %s backend with %s", l.backend, strings.Join(parts, " and "))
}

package ops

import "testing"

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const marked, semicolons, spaced = `csvdecode("\ufeffname,on\nweb,true")`, `csvdecode("name;on\nweb;true")`, `csvdecode("name, on\nweb, true")`
	cases{
		"a byte order mark":   {args: marked + `, "{row:name}"`, says: says("byte order mark", `trimprefix(file("rows.csv"), "\ufeff")`)},
		"even under a ?":      {args: marked + `, "{row:on}", { where = "row.name?" }`, says: says("byte order mark")},
		"and in attributes":   {args: marked + `, "{row:name}", { attributes = { row = ["name", "on"] } }`, says: says("byte order mark")},
		"and in a join":       {args: `["web"], "{x}", { join = { j = { from = ` + marked + `, on = { name = "{x}" } } } }`, says: says("byte order mark")},
		"semicolons":          {args: semicolons + `, "{row:name}"`, says: says("semicolons", `replace(file("rows.csv"), ";", ",")`)},
		"semicolons, under ?": {args: semicolons + `, "{row:#}", { where = "row.on?" }`, says: says("semicolons")},
		"spaces":              {args: spaced + `, "{row:name}", { where = "row.on?" }`, says: says(`" on" has spaces around it`, "trimspace")},
		"old Mac line ends":   {args: `csvdecode("name,key\rweb,s3cret\r"), "{row:name}"`, says: says("input has no rows", "old Mac line ends")},
		"in a join too":       {args: `["web"], "{x}", { join = { j = { from = csvdecode("name\rweb\r"), on = { name = "{x}" }, optional = true } } }`, says: says("old Mac line ends")},
		"a header alone":      {args: `csvdecode("name,key\r\n"), "{row:name}"`, want: `{}`},
		"a quoted header":     {args: spaced + `, "{row:name}", { where = { "row.' on'" = true } }`, keys: "web"},
	}.run(t, flattenMap)
	network := func(subnets string) string {
		return `{ n = { base_cidr_block = "10.0.0.0/16", subnets = ` + subnets + ` } }`
	}
	cases{
		"before the name":  {args: network(marked), says: says("byte order mark")},
		"before the block": {args: network(`csvdecode("\ufeffcidr_block,name\n10.0.0.0/24,web")`), says: says("byte order mark")},
		"semicolons":       {args: network(semicolons), says: says("semicolons")},
	}.run(t, subnetPairs)
	cases{"a request": {args: marked + `, {}, { x = "{name}" }, { key = "{request.on}" }`, says: says("byte order mark")}}.run(t, roleLookup)
}

package judge

import "testing"

func TestAllows(t *testing.T) {
	finding := Finding{Kind: Rekeyed, Address: "module.net.aws_subnet.this[10]", Other: `aws_subnet.this["a.b"]`}
	for pattern, want := range map[string]bool{
		"module.net.aws_subnet.this[10]": true,
		"module.net.aws_subnet.this":     true,
		"module.net":                     true,
		"*.aws_subnet.*":                 true,
		`aws_subnet.this["a.b"]`:         true,
		"module.net.aws_subnet.this[1]":  false,
		"module.ne":                      false,
		`aws_subnet.this["a?b"]`:         false,
		"":                               false,
	} {
		if got := Allows(pattern)(finding); got != want {
			t.Errorf("%s gives %v", pattern, got)
		}
	}
}

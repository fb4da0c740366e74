package moves

import "testing"

func TestAnAddressIsSpeltAsItWasRead(t *testing.T) {
	for text, block := range map[string]string{
		"a.b":                             "a.b",
		`module.m[0].module.n.a.b["0"]`:   "module.m.module.n.a.b",
		`module.m["\"$${x}\"\n"].a.b[12]`: "module.m.a.b",
	} {
		address, err := ParseAddress(text)
		if err != nil || address.String() != text || address.Block() != block {
			t.Errorf("%s gives %v, %v", text, address, err)
		}
	}
}

func TestWhatIsNoInstanceIsRefused(t *testing.T) {
	for _, text := range []string{"", "a", "module.m", "a.b.c", "a.b.c.d", "a.b[0][1]", "a[0].b", "a.b }"} {
		if address, err := ParseAddress(text); err == nil {
			t.Errorf("%q gives %v", text, address)
		}
	}
}

package allocate

import (
	"strings"
	"testing"
)

func TestNumberRules(t *testing.T) {
	ordered := func(keys string, step int64) NumberRequest {
		return NumberRequest{Keys: strings.Fields(keys), Min: 100, Max: MaxNumber, Step: step, Ordered: true}
	}
	check := func(rule, want string, requests ...NumberRequest) {
		t.Helper()
		expect(t, rule, after(t, requests...), want)
	}
	check("bytewise, from min", "map[B:-5 a:0] []", NumberRequest{Keys: []string{"a", "B"}, Min: -5, Max: 0, Step: 5})
	check("by step, or else spread", "map[a:110 b:120 c:130 w:104 x:113 y:116] []", ordered("a b", 10), ordered("w a x y b c", 10))
	check("only the key that was moved is renumbered", "map[a:110 b:120 c:104] [{c 130}]", ordered("a b c", 10), ordered("c a b", 10))
	check("a key that returns takes its own again", "map[a:110 b:120 c:130] [{x 119}]", ordered("a b c", 10), ordered("a x c", 10), ordered("a b c", 10))
	check("no gap", `no room for "x" between "b" (102) and "c" (103). These entries in pinned make room:
  "x" = 103
  "c" = 104 # renumbered from 103
`, ordered("a b c", 1), ordered("a b x c", 1))
	check("ordered is switched on", `"b" comes before "a" in keys, but their numbers are 101 and 100`,
		NumberRequest{Keys: []string{"b", "a"}, Min: 100, Max: 200, Step: 1}, ordered("b a", 10))
	check("no room", `there is no room for "b"`, NumberRequest{Keys: []string{"a", "b"}, Min: 1, Max: 1, Step: 1})
	check("a swap with no number between spares the keys that follow", `These entries in pinned make room:
  "c" = 102 # renumbered from 103
  "b" = 103 # renumbered from 102
They`, ordered("a b c d e", 1), ordered("a c b d e", 1))

	pinnedOver := ordered("b a c x d", 10)
	pinnedOver.Pinned = map[string]int64{"x": 140}
	check("a pin over another key, beside a swap", `what is pinned for "x" takes or passes the number of another key. That would renumber "b" and "d"`, ordered("a b c d", 10), pinnedOver)
}

package match_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/command/match"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/estate"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 300) }

func matchModel(t rapid.TB, change estate.Change) *match.Result {
	t.Helper()
	result, err := change.Match()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// With -v, this prints the share of true moves that were missed. Most are twins that nothing tells apart.
func TestNoMoveIsWrong(t *testing.T) {
	possible, found, mostPlans := 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		change := estate.Changes().Draw(t, "change")
		truth, result := change.Truth(), matchModel(t, change)
		for _, pair := range result.Moves {
			if truth[pair.From.String()] != pair.To.String() {
				t.Fatalf("%s is not %s (%s)\n%s\n%s", pair.From, pair.To, pair.Reason, estate.HCL(change.Before), estate.HCL(change.After))
			}
		}
		possible, found, mostPlans = possible+len(truth), found+len(result.Moves), max(mostPlans, result.Plans)
	})
	missed := 100 * float64(possible-found) / float64(possible)
	t.Logf("%d of %d true moves were missed (%.1f%%), in at most %d plans", possible-found, possible, missed, mostPlans)
	if missed > 10 {
		t.Error("that is too many")
	}
}

func TestPlansDoNotGrowWithInstances(t *testing.T) {
	few, many := matchModel(t, estate.Networks(1, 3)), matchModel(t, estate.Networks(4, 25))
	if len(many.Moves) != 500 || many.Plans != few.Plans {
		t.Errorf("500 instances give %d moves in %d plans, and 15 take %d plans", len(many.Moves), many.Plans, few.Plans)
	}
}

// Command bench measures the provider's speed and memory, and prints each figure beside its target.
// Its arguments choose among the parts plans, joins, scaling, allocators, memory and limits; the default is all.
// The last two need Linux.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
)

func main() {
	if len(os.Args) == 3 && os.Args[1] == childCommand {
		serveOneCall(os.Args[2])
		return
	}
	provider.TuneProcess()
	dir := must(os.MkdirTemp("", "stablekeys-bench"))
	defer func() { check(os.RemoveAll(dir)) }()
	b := &bench{ctx: context.Background(), dir: dir}

	fmt.Println("| Work | Against | Measured | Target |\n|---|---|---|---|")
	for _, part := range []struct {
		name string
		run  func()
	}{{"plans", b.plans}, {"joins", b.joins}, {"scaling", b.scaling}, {"allocators", b.allocators}, {"memory", b.memory}, {"limits", b.limits}} {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
			part.run()
		}
	}
}

type bench struct {
	ctx context.Context
	dir string
	// envs has the environment for each provider that has been built, by its package.
	envs map[string]map[string]string
}

func row(work, against, measured, target string, met bool) {
	if !met {
		target += " (missed)"
	}
	fmt.Printf("| %s | %s | %s | %s |\n", work, against, measured, target)
}

// compare times two pieces of work in pairs, alternating which goes first, after one pair to warm up. It prints
// the median of the pairs' ratios, which a drift in the machine's speed disturbs least, and the median times.
func compare(work, against string, pairs int, target float64, subject, base func()) {
	timed := func(do func()) float64 {
		start := time.Now()
		do()
		return time.Since(start).Seconds()
	}
	subject()
	base()
	var subjects, bases, ratios []float64
	for i := range pairs {
		var s, b float64
		if i%2 == 0 {
			s, b = timed(subject), timed(base)
		} else {
			b, s = timed(base), timed(subject)
		}
		subjects, bases, ratios = append(subjects, s), append(bases, b), append(ratios, s/b)
	}
	measured := fmt.Sprintf("%.2f× (%.0f ms, %.0f ms)", median(ratios), 1000*median(subjects), 1000*median(bases))
	if target == 0 {
		row(work, against, measured, "none", true)
	} else {
		row(work, against, measured, fmt.Sprintf("%g×", target), median(ratios) <= target)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](result T, err error) T {
	check(err)
	return result
}

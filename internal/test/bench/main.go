// Command bench measures the provider's speed and memory, and prints each figure beside its target.
// Its arguments choose among the parts; the default is all. Any other word chooses the workloads that have it in
// their names. The parts memory and limits need Linux.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
)

func main() {
	if len(os.Args) == 3 && os.Args[1] == childCommand {
		serveOneCall(os.Args[2])
		return
	}
	if len(os.Args) > 2 && os.Args[1] == peakCommand {
		notePeak(os.Args[2], os.Args[3:])
		return
	}
	dir := must(os.MkdirTemp("", "stablekeys-bench"))
	defer func() { check(os.RemoveAll(dir)) }()
	b := &bench{ctx: context.Background(), dir: dir}

	parts := []part{
		{"plans", b.plans, false},
		{"joins", b.joins, false},
		// The command runs with Go's own settings, so it comes before any part changes them.
		{"command", b.command, false},
		{"check", b.savedPlans, false},
		{"scaling", asProvider(b.scaling), true},
		{"dimensions", asProvider(b.dimensions), true},
		{"allocators", asProvider(b.allocators), false},
		{"memory", b.memory, true},
		{"limits", b.limits, true},
	}
	var named []string
	for _, word := range os.Args[1:] {
		if slices.ContainsFunc(parts, func(p part) bool { return p.name == word }) {
			named = append(named, word)
		} else {
			b.words = append(b.words, word)
		}
	}

	fmt.Println("| Work | Against | Measured | Target |\n|---|---|---|---|")
	for _, p := range parts {
		if slices.Contains(named, p.name) || named == nil && (b.words == nil || p.hasWorkloads) {
			p.run()
		}
	}
	if b.words != nil && !b.anyChosen {
		log.Panicf("no part is called %q, and no workload has that in its name", b.words)
	}
}

type part struct {
	name string
	run  func()
	// hasWorkloads says that the part runs only the workloads that are chosen.
	hasWorkloads bool
}

var tuneProcess = sync.OnceFunc(provider.TuneProcess)

// asProvider runs a part with the garbage collection of the provider's process, which then stays.
func asProvider(run func()) func() {
	return func() {
		tuneProcess()
		run()
	}
}

type bench struct {
	ctx context.Context
	dir string
	// envs has the environment for each provider that has been built, by its package.
	envs map[string]map[string]string
	// words choose workloads by their names. Without any, all are chosen.
	words     []string
	anyChosen bool
}

func (b *bench) chosen(workload string) bool {
	chosen := b.words == nil || slices.ContainsFunc(b.words, func(word string) bool { return strings.Contains(workload, word) })
	b.anyChosen = b.anyChosen || chosen
	return chosen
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

package main

import (
	"fmt"
	"runtime"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/limit"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// tenfold compares work on 10,000 entries with the same on 1,000.
func tenfold(work string, pairs int, prepare func(entries int) func()) {
	compare(work+", 10,000", "itself, 1,000", pairs, 15, prepare(10_000), prepare(1000))
}

// scaling times the provider's server alone, from encoded arguments to encoded result. Through an engine,
// start-up would hide what the work itself costs.
func (b *bench) scaling() {
	server := provider.New("bench")
	for _, typical := range workload.Typicals() {
		if !b.chosen(typical.Name) {
			continue
		}
		runtime.GC()
		tenfold("Function "+typical.Name, 21, func(entries int) func() {
			request := typical.Of(entries).AsFunction()
			return func() { must(workload.Invoke(b.ctx, server, request)) }
		})
		if typical.Of(100).Keyed() {
			tenfold("Data source "+typical.Name, 21, func(entries int) func() {
				request := typical.Of(entries).AsDataSource()
				return func() { must(workload.Read(b.ctx, server, request)) }
			})
		}
	}
	if b.chosen("a count") {
		count, list := workload.Counted(limit.MaxEntries).AsFunction(), workload.Listed(limit.MaxEntries).AsFunction()
		compare("A count of 100,000", "a list of that length", 5, 1,
			func() { must(workload.Invoke(b.ctx, server, count)) },
			func() { must(workload.Invoke(b.ctx, server, list)) })
	}
}

// dimensions times functions as scaling does, while something other than their entries grows.
func (b *bench) dimensions() {
	server := provider.New("bench")
	for _, d := range workload.Dimensions() {
		if !b.chosen(d.Name) {
			continue
		}
		runtime.GC()
		work := fmt.Sprintf("%s, %s", d.Name, limit.Figure(float64(10*d.Small)))
		small, large := d.Of(d.Small).AsFunction(), d.Of(10*d.Small).AsFunction()
		if d.MayRefuse {
			if got := b.capped(d.Of(10*d.Small), atALimitOrNot); got.Error != "" {
				rowOfAnswer(work, got)
				continue
			}
		}
		compare(work, "itself, "+limit.Figure(float64(d.Small)), 11, 15,
			func() { must(workload.Invoke(b.ctx, server, large)) },
			func() { must(workload.Invoke(b.ctx, server, small)) })
	}
}

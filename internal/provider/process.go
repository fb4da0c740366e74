package provider

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
)

// TuneProcess sets up a process that does nothing but serve the provider. What the user has set stays.
func TuneProcess() {
	// Nearly all that a call allocates lives until it returns, so frequent collection finds little. The first
	// comes at 64 MiB, which a call of 10,000 entries does not reach.
	// The limit is soft: it only makes collection frequent again when a call is very large.
	if !isSet("GOGC") {
		debug.SetGCPercent(1600)
	}
	if !isSet("GOMEMLIMIT") {
		keepLimitAboveLiveHeap(usualMemoryLimit)
	}

	// The framework logs a line for each node of a value, and the engine parses each even when it shows none.
	turnLogOff("TF_LOG_SDK_FRAMEWORK")
	// The protocol's lines for each request are a fifth of a plan that makes 1,000 small calls. But they are what
	// someone who asks for a log expects in it.
	if !slices.ContainsFunc([]string{"TF_LOG", "TF_LOG_PROVIDER", "TF_LOG_SDK"}, isSet) {
		turnLogOff("TF_LOG_SDK_PROTO")
	}
}

func isSet(variable string) bool { return os.Getenv(variable) != "" }

func turnLogOff(variable string) {
	if !isSet(variable) {
		_ = os.Setenv(variable, "off") // If this fails, the provider is only slower.
	}
}

// keepLimitAboveLiveHeap sets the soft memory limit, now and after each collection. Under a fixed limit, a call that
// needs more would be collected without pause, and take up to three times as long.
func keepLimitAboveLiveHeap(limit int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	limit = memoryLimitFor(int64(live[0].Value.Uint64()), limit)
	debug.SetMemoryLimit(limit)

	// Nothing refers to this object, so the next collection runs its cleanup.
	runtime.AddCleanup(new(*struct{}), keepLimitAboveLiveHeap, limit)
}

// usualMemoryLimit is enough for an everyday call of 100,000 entries, which is the most that a result may have.
const usualMemoryLimit = 448 << 20

// memoryLimitFor gives a limit that leaves room for garbage beside what is live. A call that outgrows the usual one
// gets as much room as Go gives by default. With less, it would spend most of its time in collection.
//
// A raised limit is not lowered bit by bit, since the gaps that garbage leaves among live objects count toward it.
func memoryLimitFor(liveBytes, present int64) int64 {
	if liveBytes <= usualMemoryLimit*4/5 {
		return usualMemoryLimit
	}
	return max(present, 2*liveBytes)
}

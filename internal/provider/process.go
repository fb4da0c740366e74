package provider

import (
	"os"
	"runtime/debug"
)

// TuneProcess sets up a process that does nothing but serve the provider. What the user has set stays.
func TuneProcess() {
	// Nearly all that a call allocates lives until it returns, so frequent collection finds little. The
	// limit is soft: it only makes collection frequent again when a call is very large.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(800)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(768 << 20)
	}

	// The framework logs a line for each node of a value, and the engine parses each even when it shows none.
	const frameworkLog = "TF_LOG_SDK_FRAMEWORK"
	if os.Getenv(frameworkLog) == "" {
		_ = os.Setenv(frameworkLog, "off") // If this fails, the provider is only slower.
	}
}

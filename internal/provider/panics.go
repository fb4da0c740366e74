package provider

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

// catchPanic runs the work of one call, and turns a panic into a fault of that call. The plugin libraries do
// not recover, and a provider that dies takes the whole plan with it.
//
// The fault says where the panic happened but not what it said, which may quote a secret.
func catchPanic(work func() *fault.List) (faults *fault.List) {
	defer func() {
		if cause := recover(); cause != nil {
			faults = &fault.List{}
			faults.Add(fault.In("", "the provider failed with a %T at:\n%sThis is a bug in stablekeys, not in your configuration. Please report it with these lines.", cause, stack()))
		}
	}()
	return work()
}

// stack lists the innermost functions of a panic, without their arguments.
func stack() string {
	const own = 3 // runtime.Callers, stack, and catchPanic's deferred function
	counters := make([]uintptr, 10)
	frames := runtime.CallersFrames(counters[:runtime.Callers(own, counters)])
	var text strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&text, "  %s (%s:%d)\n", path.Base(frame.Function), path.Base(frame.File), frame.Line)
	}
	return text.String()
}

// must is for work under catchPanic that only a bug can make fail, such as decoding what the engine encoded.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// summary is the heading of a fault as a diagnostic.
func summary(f *fault.Fault) string {
	if f.Argument == "" {
		return "Internal error"
	}
	return fmt.Sprintf("Invalid value for %q", f.Argument)
}

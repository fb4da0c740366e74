package provider

import (
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func clearLogSettings(t *testing.T) {
	for _, variable := range []string{"TF_LOG", "TF_LOG_PROVIDER", "TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_SDK_FRAMEWORK"} {
		t.Setenv(variable, "")
	}
}

func TestTuningLeavesTheUsersSettingsAlone(t *testing.T) {
	const percent, bytes = 37, 3 << 30
	defer debug.SetGCPercent(debug.SetGCPercent(percent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(bytes))
	clearLogSettings(t)
	for _, set := range []bool{true, false} {
		t.Setenv("GOGC", map[bool]string{true: "37"}[set])
		t.Setenv("GOMEMLIMIT", map[bool]string{true: "3GiB"}[set])
		TuneProcess()
		if gotPercent, gotBytes := debug.SetGCPercent(percent), debug.SetMemoryLimit(bytes); (gotPercent == percent) != set || (gotBytes == bytes) != set {
			t.Errorf("with the variables set %v, GOGC is %d and GOMEMLIMIT %d", set, gotPercent, gotBytes)
		}
	}
}

func TestTheProtocolIsLoggedOnlyIfALogIsWanted(t *testing.T) {
	t.Setenv("GOGC", "100")
	t.Setenv("GOMEMLIMIT", "off")
	for variable, want := range map[string]string{
		"TF_LOG_CORE": "off", "TF_LOG": "", "TF_LOG_PROVIDER": "", "TF_LOG_SDK": "", "TF_LOG_SDK_PROTO": "trace",
	} {
		clearLogSettings(t)
		t.Setenv(variable, "trace")
		TuneProcess()
		if got := os.Getenv("TF_LOG_SDK_PROTO"); got != want {
			t.Errorf("with %s set, TF_LOG_SDK_PROTO is %q, want %q", variable, got, want)
		}
	}
}

func TestMemoryLimits(t *testing.T) {
	for _, c := range []struct{ liveMiB, presentMiB, wantMiB int64 }{
		{0, 448, 448}, {350, 448, 448}, {400, 448, 800}, {1000, 800, 2000}, {400, 2000, 2000}, {350, 2000, 448},
	} {
		if got := memoryLimitFor(c.liveMiB<<20, c.presentMiB<<20) >> 20; got != c.wantMiB {
			t.Errorf("with %d MiB live under %d MiB, the limit is %d MiB, want %d", c.liveMiB, c.presentMiB, got, c.wantMiB)
		}
	}
}

func TestTheMemoryLimitFollowsTheLiveHeap(t *testing.T) {
	// A cleanup runs some time after its collection.
	limitBecomes := func(wanted func(limit int64) bool) bool {
		for range 100 {
			runtime.GC()
			if wanted(debug.SetMemoryLimit(-1)) {
				return true
			}
			time.Sleep(50 * time.Millisecond)
		}
		return false
	}
	keepLimitAboveLiveHeap(usualMemoryLimit)
	large := make([]byte, usualMemoryLimit)
	if !limitBecomes(func(limit int64) bool { return limit > usualMemoryLimit }) {
		t.Error("the limit did not rise")
	}
	runtime.KeepAlive(large)
	if !limitBecomes(func(limit int64) bool { return limit == usualMemoryLimit }) {
		t.Error("the limit did not fall again")
	}
}

// Package seeded makes a package's property tests repeatable and quick.
package seeded

import (
	"flag"
	"log"
	"strconv"
	"testing"

	_ "pgregory.net/rapid" // It declares the flags.
)

// Main runs the tests with a fixed seed and this many cases for each property. The flags -rapid.seed and
// -rapid.checks still override them.
func Main(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/capitest"
)

func TestTheLibraryKeepsToItsHeader(t *testing.T) {
	capitest.Run(t, "", capitest.Compile(t, capitest.Library(t), "testdata/contract.c"))
}

func TestAHostWithTheSignalHandlersOfDotNetSurvives(t *testing.T) {
	library := capitest.Library(t)
	host := filepath.Join(t.TempDir(), "host")
	// The host loads the library itself, after it has installed its handlers.
	capitest.Run(t, "", "cc", "-Wall", "-Wextra", "-Werror", "-pthread", "-I"+library, "-o", host,
		"testdata/signals.c", "-ldl")
	for _, scenario := range []string{"suspend-in-host", "suspend-in-library", "faults", "other-host"} {
		t.Run(scenario, func(t *testing.T) {
			capitest.Run(t, "", host, filepath.Join(library, "libplotloom.so"), scenario)
		})
	}
}

func TestTheLibraryHoldsTheEngineAlone(t *testing.T) {
	for name := range strings.FieldsSeq(capitest.Run(t, "", "go", "list", "-deps")) {
		isEngine := strings.Contains(name, "/engine") || strings.Contains(name, "/internal/")
		if strings.HasPrefix(name, "fyne.io") || strings.Contains(name, "/plotloom/") && !isEngine {
			t.Errorf("it links %s", name)
		}
	}
}

// BenchmarkCalls times calls from a C program on the sample, so that crossing into Go counts.
func BenchmarkCalls(b *testing.B) {
	program := capitest.Compile(b, capitest.Library(b), "testdata/bench.c")
	for b.Loop() {
		for line := range strings.Lines(capitest.Run(b, "", program, "../../assets/sample")) {
			var call string
			var nanoseconds float64
			if _, err := fmt.Sscan(line, &call, &nanoseconds); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(nanoseconds/1000, "µs/"+call)
		}
	}
}

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/capi/capitest"
)

func TestTheLibraryKeepsToItsHeader(t *testing.T) {
	capitest.Run(t, "", capitest.Compile(t, capitest.Library(t), "testdata/contract.c"))
}

func TestTheLibraryHoldsTheEngineAlone(t *testing.T) {
	for name := range strings.FieldsSeq(capitest.Run(t, "", "go", "list", "-deps")) {
		if strings.HasPrefix(name, "fyne.io") || strings.Contains(name, "/plotloom/") && !strings.Contains(name, "/engine/") {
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

package balance_test

import (
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
)

func TestACaptureMayOpenANode(t *testing.T) {
	findings := func(step string) []balance.Code {
		var codes []balance.Code
		found, _ := solve(t, load(t, `variables: {name: ""}
trees: {t: {nodes: {oar: {requires: name == "Ann"}}}}
sequences: {start: [`+step+`], greet: [{say: Ann}]}`), balance.Options{}).Findings(10)
		for _, finding := range found {
			codes = append(codes, finding.Code)
		}
		return codes
	}
	captured, set := findings("{call: greet, capture: name}"), findings(`{set: name = "Ann"}`)
	if unset := findings("{call: greet}"); !slices.Equal(captured, set) || slices.Equal(set, unset) {
		t.Errorf("a capture gives %v, a set %v, and neither %v", captured, set, unset)
	}
}

package merge

import (
	"slices"
	"strings"
	"testing"
)

func settled(r Result, picks ...Pick) string {
	text, _ := r.Settle(picks)
	return text
}

func TestOnlyTheClashingLinesAreLeftToSettle(t *testing.T) {
	r := ThreeWay("a\nb\nc\nd\ne\nf\n", "A\nb1\nc\nd\ne1\nf\n", "a\nb2\nc\nD\ne2\nf\ng\n", false)
	if len(r.Hunks) != 2 {
		t.Fatalf("%q", r)
	}
	if got := settled(r, First, Second); got != "A\nb1\nc\nD\ne2\nf\ng\n" {
		t.Errorf("got %q", got)
	}
	if text, ranges := r.Settle(r.All(Second)); ranges[0].in(text) != "b2\n" || ranges[1].in(text) != "e2\n" {
		t.Errorf("%v in %q", ranges, text)
	}
}

func TestDistrustLeavesEachOfTheirChangesToSettle(t *testing.T) {
	r := ThreeWay("a\nb\nc\nd\n", "A\nb\nc\nd\n", "a\nb\n", true)
	if mine, merged := settled(r, First), settled(r, Second); mine != "A\nb\nc\nd\n" || merged != "A\nb\n" {
		t.Errorf("got %q and %q", mine, merged)
	}
}

func marked(first, second string) string {
	return "<<<<<<< HEAD\n" + first + "=======\n" + second + ">>>>>>> other\n"
}

func TestGitsMarkersAreReadAsHunks(t *testing.T) {
	for name, text := range map[string]string{
		"plain":                "a\n" + marked("b\n", "c\n") + "d\n",
		"diff3":                "a\n" + marked("b\n||||||| 1a2b3c\nold\n", "c\n") + "d\n",
		"Windows' line ends":   strings.ReplaceAll("a\n"+marked("b\n", "c\n")+"d\n", "\n", "\r\n"),
		"after a stray marker": "a\n" + marked("b\n", "c\n") + "d\n=======\n",
	} {
		r := Marked(text)
		if len(r.Hunks) != 1 || r.Hunks[0].Labels != [2]string{"HEAD", "other"} {
			t.Fatalf("%s: %q", name, r)
		}
		first, second := strings.Fields(settled(r, First)), strings.Fields(settled(r, Second))
		if !slices.Equal(first[:3], []string{"a", "b", "d"}) || !slices.Equal(second[:3], []string{"a", "c", "d"}) {
			t.Errorf("%s: got %q and %q", name, first, second)
		}
	}
	if IsMarked("<<<<<<< HEAD\na\n>>>>>>> other\n") || IsMarked("a <<<<<<< b\n=======\n>>>>>>> c\n") {
		t.Error("markers that are not complete were read as a conflict")
	}
}

func TestAMergeNeverTakesMarkersApart(t *testing.T) {
	block := marked("b\n", "b\nx\n")
	if got, ok := Join(Of("a\nb\nc\n"), Of("a\nb\nC\n"), Of("a\n"+block+"c\n")); !ok || got.Body != "a\n"+block+"C\n" {
		t.Errorf("got %q, %v", got.Body, ok)
	}
	r := ThreeWay("a\nb\nc\n", "a\nB\nc\n", "a\n"+block+"c\n", false)
	if len(r.Hunks) != 1 || r.Hunks[0].Sides != [2]string{"B\n", block} {
		t.Errorf("got %q", r)
	}
}

func TestKeepingBothSidesRepeatsTheRestOfTheirStep(t *testing.T) {
	const no = "!"
	for name, c := range map[string]struct{ before, first, second, after, want string }{
		"whole steps": {
			"s:\n", "  - say: A\n", "  - say: B\n", "  - say: C\n", "s:\n  - say: A\n  - say: B\n  - say: C\n",
		},
		"a shared rule": {"s:\n", "  - say: A\n", "  - say: B\n", "    when: wet\n    id: x1\n\nt:\n",
			"s:\n  - say: A\n    when: wet\n  - say: B\n    when: wet\n    id: x1\n\nt:\n"},
		"one field": {"s:\n  - say: A\n", "    when: wet\n", "    when: dry\n", "    once: true\n",
			"s:\n  - say: A\n    when: wet\n    once: true\n  - say: A\n    when: dry\n    once: true\n"},
		"different fields": {
			"s:\n  - say: A\n", "    when: wet\n", "    note: Sad\n", "",
			"s:\n  - say: A\n    when: wet\n    note: Sad\n",
		},
		"a field and a step": {"s:\n  - say: A\n", "    once: true\n  - say: B\n", "    when: wet\n  - say: C\n", "",
			"s:\n  - say: A\n    once: true\n  - say: B\n  - say: A\n    when: wet\n  - say: C\n"},
		"new sequences": {"", "s:\n  - say: A\n", "t:\n  - say: B\n", "  - goto: hub\n",
			"s:\n  - say: A\n  - goto: hub\nt:\n  - say: B\n  - goto: hub\n"},
		"a node's cost":  {"n:\n", "  cost: 1\n", "  cost: 2\n", "", no},
		"one side empty": {"s:\n", "", "  - say: B\n", "", no},
	} {
		r := Marked(c.before + marked(c.first, c.second) + c.after)
		if can := r.CanKeepBoth(0); can != (c.want != no) || can && settled(r, Both) != c.want {
			t.Errorf("%s: %v, and got\n%s", name, can, settled(r, Both))
		}
	}
}

func TestRangesOfTheFirstSidesAreFoundAmongTheMarkers(t *testing.T) {
	text := "a\n" + marked("b\n", "B\n") + "c\n" + marked("", "D\n") + "e\n"
	if got := FirstSides(text); got != "a\nb\nc\ne\n" {
		t.Fatalf("got %q", got)
	}
	for r, want := range map[Range]string{
		{0, 1}: "|a|\n<", {2, 3}: "\n|b|\n=", {2, 4}: "\n|b\n|==", {4, 5}: "\n|c|\n<", {6, 8}: "\n|e\n|",
		{2, 2}: "\n||<<", {4, 4}: "\n||c\n", {6, 6}: "\n||<<", {0, 4}: "", {2, 6}: "", {4, 6}: "", {4, 8}: "",
	} {
		got := ""
		if found, ok := InMarked(text, []Range{r}); ok {
			at := found[0]
			got = text[max(at.Start-1, 0):at.Start] + "|" + at.in(text) + "|" + text[at.End:min(at.End+2, len(text))]
		}
		if got != want {
			t.Errorf("%v is at %q, want %q", r, got, want)
		}
	}
}

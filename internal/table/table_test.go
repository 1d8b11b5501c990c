package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/source"
)

func hasID(row source.Row) int {
	if !slices.ContainsFunc(row, func(c source.Cell) bool { return c.Text == "id" }) {
		return 0
	}
	return len(row)
}

var waysToSave = []string{
	"id,text\na,\"x, \"\"y\"\"\nz\"\nb,'=1\n",
	"id;text\r\na;\"x, \"\"y\"\"\r\nz\"\r\nb;'=1;;\r\n",
	"id\ttext\ra\t\"x, \"\"y\"\"\rz\"\rb\t'=1",
	"A 5\" title,\n,\n\n id , text \n a ,  \"x, \"\"y\"\"\nz\" \n,,\nid,text\nb, '=1\u00a0\n",
}

func TestEachWayToSaveReadsAlikeAndKnowsItsBytes(t *testing.T) {
	for _, text := range waysToSave {
		read, fault := Read(text, hasID)
		if fault != nil {
			t.Fatalf("%q: %v", text, fault)
		}
		var got []string
		for _, row := range read.Rows {
			for _, cell := range row {
				got = append(got, cell.Text)
			}
		}
		if diff := cmp.Diff([]string{"a", "x, \"y\"\nz", "b", "=1"}, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
		cell := read.Rows[0][1]
		if respelt, _ := Read(text[:cell.Start]+Spell(read, "-;,\t")+text[cell.End:], hasID); len(respelt.Rows) != 2 ||
			respelt.Rows[0][1].Text != "-;," {
			t.Errorf("%q with one cell replaced: %+v", text, respelt.Rows)
		}
	}
}

func TestAnOpenQuoteIsAFaultAtItsCell(t *testing.T) {
	const text = "id,text\na,\"two\nlines\"\n\nb,\"Hi,\" she said\nc,x\n"
	if _, fault := Read(text, hasID); fault == nil || fault.At.Name() != "B4" ||
		!strings.HasPrefix(text[fault.At.Start:], "b,") {
		t.Errorf("got %+v", fault)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range waysToSave {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Unguard(Guard(text)); got != text {
			t.Errorf("a guard and back gives %q", got)
		}
		read, fault := Read(text, hasID)
		if fault != nil && fault.At.Start > len(text) {
			t.Errorf("the fault is at %d", fault.At.Start)
		}
		for i, reached := 0, 0; read != nil && i < len(read.Rows); i++ {
			for _, cell := range read.Rows[i] {
				if cell.Start < reached || cell.End < cell.Start || cell.End > len(text) {
					t.Fatalf("%+v comes after byte %d", cell, reached)
				}
				reached = cell.End
			}
		}
	})
}

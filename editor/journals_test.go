package editor

import (
	"fmt"
	"strings"
	"testing"
)

// journalChanges writes so many journals of 40 choices, and gives a change to a few events of each.
func (f folder) journalChanges(count int) (changes []JournalChange) {
	for i := range count {
		var text strings.Builder
		for event := range 40 {
			fmt.Fprintf(&text, "{\"type\": \"choice\", \"text\": \"%s %d\"},\n", strings.Repeat("word ", 60), event+i)
		}
		name := fmt.Sprintf("journals/p%05d.journal.json", i)
		f.write(name, text.String())
		after := strings.ReplaceAll(text.String(), "0\"", "0!\"")
		changes = append(changes, JournalChange{f.path(name), []byte(text.String()), []byte(after)})
	}
	return changes
}

func TestASaveOfManyJournalsCountsItsProgress(t *testing.T) {
	f := newFolder(t, "story.yaml", says("start", "Hello."))
	changes, p := f.journalChanges(6), f.open("")
	var counts []int
	p.testHook = func(point string) error {
		if done, total := p.SaveProgress(); total == 6 && (strings.HasPrefix(point, "checked") || point == "finish") {
			counts = append(counts, done)
		}
		return nil
	}
	_, _, err := p.Edit(p.ChangeJournals("Mend", changes...), "")
	must(t, err)
	must(t, p.Save())
	if _, total := p.SaveProgress(); fmt.Sprint(counts, total) != "[4 4 4 5 5 5 6] 0" {
		t.Errorf("it counted %v, and ends with a total of %d", counts, total)
	}
}

func BenchmarkChangingAndUndoing1000Journals(b *testing.B) {
	f := newFolder(b, "story.yaml", says("start", "Hello."))
	changes, p := f.journalChanges(1000), f.open("")
	for b.Loop() {
		_, _, err := p.Edit(p.ChangeJournals("Mend", changes...), "")
		must(b, err)
		must(b, p.Save())
		_, _, err = p.Undo()
		must(b, err)
		must(b, p.Save())
	}
}

package changes_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

func TestRevertingEveryChangeOfRandomEditsGivesTheOldStory(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			d := contenttest.NewDraft(r, 3)
			older := d.Project()
			all := []func(){
				d.Retouch, d.Reword, d.Insert, d.DeleteLines, d.DeleteSteps, d.MoveLines, d.Reorder, d.Split, d.Rename,
				d.AskFirst,
			}
			for range 3 {
				all[r.IntN(len(all))]()
			}
			revertAll(t, r, older, d.Project())
			revertAll(t, r, d.Project(), older)
		})
	}
}

func TestEachSortOfRandomEditGivesItsOwnKindOfChange(t *testing.T) {
	for name, e := range map[string]struct {
		edit func(*contenttest.Draft)
		want changes.Kind
	}{
		"retouch": {(*contenttest.Draft).Retouch, changes.Reworded},
		"insert":  {(*contenttest.Draft).Insert, changes.Added},
		"delete":  {(*contenttest.Draft).DeleteLines, changes.Removed},
		"split":   {(*contenttest.Draft).Split, changes.Moved},
		"rename":  {(*contenttest.Draft).Rename, changes.Moved},
		"move":    {(*contenttest.Draft).MoveLines, changes.Moved},
	} {
		total := 0
		for seed := range uint64(20) {
			d := contenttest.NewDraft(rand.New(rand.NewPCG(seed, 2)), 6)
			older, copies := d.Project(), map[string]int{}
			for phrase := range older.Phrases() {
				copies[phrase.Source]++
			}
			e.edit(d)
			for _, change := range changes.Compare(older, d.Project()).Changes {
				total++
				// Nothing tells that a line of one word, or one of several equal lines, is the one that moved.
				text := change.Before + change.After
				isCommon := name == "move" && (copies[text] > 1 || !strings.Contains(text, " "))
				if change.Kind != e.want && !isCommon {
					t.Errorf("%s, seed %d: %s: %s%s", name, seed, change.Summary(), change.Before, change.After)
				}
			}
		}
		if total == 0 {
			t.Errorf("%s changes nothing", name)
		}
	}
}

func TestRandomStoriesWithEveryVerbCanBeTurnedIntoEachOther(t *testing.T) {
	for seed := range uint64(15) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			text := withoutIDs(contenttest.Random(r))
			if c := changes.Compare(contenttest.Load(text), contenttest.Load(text)); len(c.Changes) > 0 {
				t.Fatalf("a story differs from itself:\n%s", describe(c))
			}
			revertAll(t, r, contenttest.Load(text), contenttest.Load(withoutIDs(contenttest.Random(r))))
		})
	}
}

func TestAStoryWithErrorsIsComparedAndRevertedSafely(t *testing.T) {
	r, word := rand.New(rand.NewPCG(1, 4)), regexp.MustCompile(`\w+`)
	damaged := func() *content.Project {
		return contenttest.Load(word.ReplaceAllStringFunc(story, func(w string) string {
			if r.IntN(40) > 0 {
				return w
			}
			return []string{"", "x", "then", "goto", "1", "[]", "text"}[r.IntN(7)]
		}))
	}
	for range 150 {
		older, newer := damaged(), damaged()
		if same := changes.Compare(newer, contenttest.Load(newer.Files[0].Text)); len(same.Changes) > 0 {
			t.Fatalf("this differs from itself:\n%s\n%s", newer.Files[0].Text, describe(same))
		}
		if changes.Readable(older) != nil {
			continue
		}
		c := changes.Compare(older, newer)
		for _, change := range c.Changes {
			reverted, err := revert(c, change)
			if err == nil && changes.Readable(newer) == nil && changes.Readable(reverted) != nil {
				t.Fatalf("%s, reverted, gives:\n%s", change.Summary(), reverted.Files[0].Text)
			}
		}
	}
}

// withoutIDs drops the ids of a random story, which another would give to unrelated steps.
func withoutIDs(text string) string {
	return regexp.MustCompile(`, id: i\d+`).ReplaceAllString(text, "")
}

// BenchmarkCompare compares two versions of about 1.2 million words, with a line reworded in every sequence.
func BenchmarkCompare(b *testing.B) {
	var versions [2]*content.Project
	for i := range versions {
		folder := contenttest.Large(110_000)
		for _, file := range folder {
			file.Data = bytes.ReplaceAll(file.Data, []byte("{v"), []byte([]string{"{v", "well {v"}[i]))
		}
		versions[i], _ = loader.Load(folder)
	}
	for b.Loop() {
		if len(changes.Compare(versions[0], versions[1]).Changes) == 0 {
			b.Fatal("nothing has changed")
		}
	}
}

package editor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
)

func (f folder) begin() Transaction {
	f.Helper()
	command, err := Begin(f.dir)
	must(f, err)
	return command
}

func pointsOfACommit(t *testing.T) []string {
	return slices.DeleteFunc(pointsOfASave(t), func(point string) bool { return point == "finish" })
}

func TestAFullDiskLeavesNothingOfACommand(t *testing.T) {
	for _, point := range pointsOfACommit(t) {
		if strings.HasPrefix(point, "replaced") { // nothing that could fail is left then
			continue
		}
		f := newFolder(t, beforeKill...)
		command := f.begin()
		must(t, command.Edit(severalChanges(command.project)))
		at(command.project, point, func() error { return syscall.ENOSPC })
		if err := command.Commit(t.Context()); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%s: %v", point, err)
		}
		if _, err := os.Stat(f.path("deep")); err == nil {
			t.Errorf("%s: a folder is left", point)
		}
		must(t, f.open(".").Close())
		f.holds(beforeKill...)
	}
}

func TestACancelledCommandIsWholeOrAbsentAndStaysSo(t *testing.T) {
	for _, point := range pointsOfACommit(t) {
		f := newFolder(t, beforeKill...)
		command := f.begin()
		must(t, command.Edit(severalChanges(command.project)))
		ctx, cancel := context.WithCancel(t.Context())
		at(command.project, point, once(cancel))
		err := command.Commit(ctx)
		must(t, f.open(".").Close())
		if strings.HasPrefix(point, "prepare") || strings.HasPrefix(point, "drafted") {
			f.holds(beforeKill...)
		} else {
			must(t, err)
			f.holds(afterKill...)
		}
	}
}

func TestAKilledCommandIsTakenBackButNeverByAReader(t *testing.T) {
	for _, point := range pointsOfACommit(t) {
		t.Run(point, func(t *testing.T) {
			f := killedAt(t, point, killCommand+"=1")
			left := f.all()
			isHalf := left["deep/new.yaml"] != "" && left["old.yaml"] != ""
			if _, err := Load(f.dir); err != nil || isHalf != (Unfinished(f.dir) != nil) {
				t.Errorf("%v, and unfinished are %v", err, Unfinished(f.dir))
			}
			f.holdsAll(left)
			if notice := f.begin().Notice; isHalf != strings.Contains(notice, "taken back") {
				t.Errorf("the notice is %q", notice)
			}
			if left["old.yaml"] == "" {
				f.holds(afterKill...)
			} else {
				f.holds(beforeKill...)
			}
		})
	}
}

func TestAKilledCommandLeavesAnotherBranchAlone(t *testing.T) {
	f := killedAt(t, "replaced a.yaml", killCommand+"=1")
	branch := []string{"a.yaml", poemWith("Four", "Vier"), "b.yaml", says("b", "Two")}
	f.remove("deep")
	f.remove("old.yaml")
	f.write(branch[0], branch[1])
	if s := f.open(".").Current(); s.Unsaved {
		t.Errorf("%+v", s)
	}
	f.holds(branch...)
}

func TestACommandLeavesAWindowsUnsavedEditsForTheWindow(t *testing.T) {
	f := killedAt(t, "prepare a.yaml")
	command := f.begin()
	must(t, errors.Join(command.Edit(swap("Four", "Vier")), command.Commit(t.Context())))
	f.holds(slices.Concat(beforeKill, []string{"a.yaml", poemWith("Four", "Vier")})...)
	f.open(".")
	f.holds(slices.Concat(afterKill, []string{"a.yaml", poemWith("Two", "Dos", "Four", "Vier")})...)
}

func TestACancelledCreateLeavesNoFolder(t *testing.T) {
	f := newFolder(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Create(ctx, f.path("new/game"), fstest.MapFS{"deep/a.yaml": {Data: []byte(poem)}})
	if _, statErr := os.Stat(f.path("new")); !errors.Is(err, context.Canceled) || !errors.Is(statErr, fs.ErrNotExist) {
		t.Errorf("%v, and the folder gives %v", err, statErr)
	}
}

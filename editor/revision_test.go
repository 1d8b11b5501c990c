package editor_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/git"
	"github.com/plotloom/plotloom/editor/git/gittest"
)

func writeLine(t *testing.T, path, line string) {
	t.Helper()
	text := "sequences:\n  start:\n    - say: " + line + "\n"
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestARevisionIsReadForAFolderAndForOneFile(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "my game", "[é].yaml")
	writeLine(t, filepath.Join(root, "other.yaml"), "Other.")
	gittest.Commit(t, root, "Before the game")
	for _, line := range []string{"One.", "Two."} {
		writeLine(t, file, line)
		gittest.Commit(t, root, line)
	}
	writeLine(t, file, "Unsaved.")
	for _, path := range []string{file, filepath.Dir(file)} {
		commits, err := editor.Commits(t.Context(), path, 10)
		if err != nil || len(commits) != 2 || commits[0].Subject != "Two." || commits[0].Author != "Writer" {
			t.Fatalf("the commits are %v, %v", commits, err)
		}
		for revision, want := range map[string]string{"HEAD": "Two.", commits[1].ShortHash: "One."} {
			project, err := editor.LoadRevision(t.Context(), path, revision)
			if err != nil || len(project.Files) != 1 || project.Sequence("start").Steps[0].Text.Source != want {
				t.Fatalf("%s at %s: %v", path, revision, err)
			}
		}
		_, err = editor.LoadRevision(t.Context(), path, "HEAD~2")
		if err == nil || !strings.Contains(err.Error(), "does not have the project") {
			t.Errorf("before the project was added: %v", err)
		}
	}
}

func TestARevisionFollowsALinkToAFile(t *testing.T) {
	root := t.TempDir()
	writeLine(t, filepath.Join(root, "shared.yaml"), "Shared.")
	game := filepath.Join(root, "game")
	if err := errors.Join(os.Mkdir(game, 0o755), os.Symlink("../shared.yaml", game+"/story.yaml")); err != nil {
		t.Skip(err)
	}
	gittest.Commit(t, root, "Link")
	project, err := editor.LoadRevision(t.Context(), game, "HEAD")
	if err != nil || project.Sequence("start") == nil {
		t.Fatalf("the link was not followed: %v", err)
	}
}

func TestARevisionThatCannotBeReadSaysWhy(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	writeLine(t, filepath.Join(root, "story.yaml"), "One.")
	fails := func(revision string, want error) {
		t.Helper()
		if _, err := editor.LoadRevision(t.Context(), root, revision); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", revision, err, want)
		}
	}
	gittest.Commit(t, root, "One")
	for _, revision := range []string{"", "nowhere", "--all", "-1", "HEAD..HEAD", "^HEAD", "HEAD\nHEAD", "HEAD~9"} {
		fails(revision, git.ErrNoRevision)
	}
	if err := os.RemoveAll(filepath.Join(root, ".git")); err != nil {
		t.Fatal(err)
	}
	fails("HEAD", git.ErrNoRepository)
	t.Setenv("PATH", "")
	fails("HEAD", git.ErrNotInstalled)
}

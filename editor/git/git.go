// Package git reads the history of a folder through the user's own git command. It never changes the repository.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/plotloom/plotloom/editor/subprocess"
)

// The reasons why there is no history to read.
var (
	ErrNotInstalled = errors.New("git is not installed")
	ErrNoRepository = errors.New("the project is not in a git repository")
	ErrNoRevision   = errors.New("the git repository has no such revision")
)

// Commit is one commit of a repository.
type Commit struct {
	Hash, ShortHash string
	Author, Subject string
	Time            time.Time
}

// Resolve finds the commit that a revision names, such as HEAD~2, a tag, a branch or a hash.
func Resolve(ctx context.Context, dir, revision string) (Commit, error) {
	if revision == "" || strings.ContainsAny(revision, "\r\n\x00") {
		return Commit{}, ErrNoRevision
	}
	// On standard input, a revision cannot be taken for an option or a range.
	answer, err := run(ctx, dir, revision+"^{commit}\n", "cat-file", "--batch-check=%(objectname)")
	if err != nil {
		return Commit{}, err
	}
	if bytes.ContainsRune(answer, ' ') { // "REVISION missing" or "REVISION ambiguous"
		return Commit{}, ErrNoRevision
	}
	commits, err := log(ctx, dir, "-1", string(bytes.TrimSpace(answer)), "--")
	if len(commits) == 0 {
		return Commit{}, errors.Join(ErrNoRevision, err)
	}
	return commits[0], nil
}

// Log lists at most limit commits that touch some paths inside dir, the newest first.
// It follows the current branch only, so the changes of a merged branch count as one commit.
func Log(ctx context.Context, dir string, limit int, paths ...string) ([]Commit, error) {
	args := []string{"--first-parent", "--max-count=" + strconv.Itoa(limit), "--ignore-missing", "HEAD", "--"}
	return log(ctx, dir, append(args, paths...)...)
}

func log(ctx context.Context, dir string, args ...string) (commits []Commit, err error) {
	format := []string{"log", "--no-show-signature", "--encoding=UTF-8", "--format=%H%x00%h%x00%an%x00%s%x00%ct"}
	out, err := run(ctx, dir, "", append(format, args...)...)
	for line := range strings.Lines(string(out)) {
		if fields := strings.Split(strings.TrimSpace(line), "\x00"); len(fields) == 5 {
			seconds, _ := strconv.ParseInt(fields[4], 10, 64) // a damaged date does not hide the commit
			commits = append(commits, Commit{fields[0], fields[1], fields[2], fields[3], time.Unix(seconds, 0)})
		}
	}
	return commits, err
}

const linkMode = "120000"

// Files reads into memory the wanted files that a commit has inside dir. It follows links within the repository.
func Files(ctx context.Context, dir string, commit Commit, wanted func(name string) bool) (fs.FS, error) {
	prefix, err := run(ctx, dir, "", "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	listing, err := run(ctx, dir, "", "ls-tree", "-r", "-z", commit.Hash)
	if err != nil {
		return nil, err
	}
	var names []string
	var requests strings.Builder
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about) // mode, type and object
		if len(fields) != 3 || fields[1] != "blob" || !wanted(name) {
			continue
		}
		object := fields[2]
		if fields[0] == linkMode {
			object = commit.Hash + ":" + strings.TrimSuffix(string(prefix), "\n") + name
		}
		names = append(names, name)
		requests.WriteString(object + "\n")
	}
	out, err := run(ctx, dir, requests.String(), "cat-file", "--batch=%(objectsize)", "--buffer", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, name := range names {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cannot read %s at %s: %s", name, commit.ShortHash, header)
		}
		files[name], out = &fstest.MapFile{Data: rest[:size:size]}, rest[size+1:]
	}
	return files, nil
}

// UserName gives the name that git would put on a commit in dir, or "".
func UserName(ctx context.Context, dir string) string {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	name, _ := run(ctx, dir, "", "config", "user.name") // with no git, or no name in it, there is no output
	return strings.TrimSpace(string(name))
}

func run(ctx context.Context, dir, input string, args ...string) ([]byte, error) {
	git := subprocess.Command(ctx, "git", args...)
	git.Dir, git.Stdin = dir, strings.NewReader(input)
	git.Env = append(git.Environ(), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_TERMINAL_PROMPT=0")
	out, err := git.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, ErrNotInstalled
	case failed && bytes.Contains(exit.Stderr, []byte("not a git repository")):
		return nil, ErrNoRepository
	case failed:
		return nil, fmt.Errorf("git says: %s", bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

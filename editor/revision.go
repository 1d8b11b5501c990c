package editor

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/plotloom/plotloom/editor/git"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

// Commits lists at most limit commits that touch the project at a path, the newest first.
func Commits(ctx context.Context, path string, limit int) ([]git.Commit, error) {
	at, err := locate(path)
	if err != nil {
		return nil, err
	}
	if at.file != "" {
		return git.Log(ctx, at.dir, limit, at.file, content.LocaleFolder)
	}
	return git.Log(ctx, at.dir, limit, ".")
}

// LoadRevision is [Load] for the project as it was at a revision of its git repository.
func LoadRevision(ctx context.Context, path, revision string) (_ *content.Project, err error) {
	at, err := locate(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = Cannot("read", "“"+revision+"”", err) }()
	commit, err := git.Resolve(ctx, at.dir, revision)
	if err != nil {
		return nil, err
	}
	files, err := git.Files(ctx, at.dir, commit, func(name string) bool {
		return name == at.file || at.file == "" && loader.IsContent(name) || content.IsLocale(name)
	})
	if err != nil {
		return nil, err
	}
	absent := fmt.Errorf("the commit %s does not have the project", commit.ShortHash)
	if at.file != "" {
		if _, err := fs.Stat(files, at.file); err != nil {
			return nil, absent
		}
		return loader.LoadFile(files, at.file), nil
	}
	project, err := loader.Load(files)
	if err == nil && len(project.Files) == 0 {
		return nil, absent
	}
	return project, err
}

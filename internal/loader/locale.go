package loader

import (
	"io/fs"
	"path"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// FindLocales lists the tables of translations, in path order.
func FindLocales(fsys fs.FS) (names []string) {
	if info, err := fs.Stat(fsys, content.LocaleFolder); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(fsys, content.LocaleFolder) // the source language plays without them
	for _, entry := range entries {
		if name := path.Join(content.LocaleFolder, entry.Name()); content.IsLocale(name) && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names
}

func newLocale(p *content.Project, file *source.File) *content.Locale {
	name := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
	return content.NewLocale(name, file, func() *content.Translations { return match(p, name, file) })
}

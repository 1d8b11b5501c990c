package ui

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
)

// PathField is a field for a path, which can be typed, pasted or browsed for.
type PathField struct{ *Field }

// NewPathField makes a field that holds a path.
func NewPathField(path string) PathField {
	return PathField{NewField(path, "Type or paste a path")}
}

// Path gives the path as file managers and terminals copy it: in quotes, as a file: address, or from ~.
func (f PathField) Path() string {
	path := strings.Trim(strings.TrimSpace(f.Text()), `"'`)
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		path = address.Path
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = filepath.Join(home, path[1:])
	}
	return path
}

// Folder gives the field as an input with a way to browse for a folder.
func (f PathField) Folder(o *Overlay, label string) Input {
	return f.input(label, func() {
		o.browse(dialog.NewFolderOpen(func(folder fyne.ListableURI, _ error) {
			if folder != nil {
				f.picked(o, folder)
			}
		}, o.env.Window))
	})
}

// File gives the field as an input with a way to browse for a file that is there.
func (f PathField) File(o *Overlay, label string) Input {
	return f.input(label, func() {
		o.browse(dialog.NewFileOpen(func(file fyne.URIReadCloser, _ error) {
			if file != nil && file.Close() == nil {
				f.picked(o, file.URI())
			}
		}, o.env.Window))
	})
}

func (f PathField) input(label string, browse func()) Input {
	return Input{Label: label, Field: f.Field, Beside: []Span{Link("Browse…", browse).Set(Small)}}
}

func (f PathField) picked(o *Overlay, uri fyne.URI) {
	f.SetText(uri.Path())
	o.Invalidate()
}

func (o *Overlay) browse(browser *dialog.FileDialog) {
	browser.Show()
	browser.Resize(fyne.NewSize(860, 560))
}

package ui

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
)

// PathField is a field for a path, which can be typed, pasted or browsed for.
type PathField struct {
	*Field
	folder string // what a relative path starts from
}

// NewPathField makes a field that holds a path.
func NewPathField(path string) PathField {
	return PathField{NewField(path, "Type or paste a path"), filepath.Dir(path)}
}

// Path gives the path that has been typed.
func (f PathField) Path() string {
	path := PlainPath(f.Text())
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.folder, path)
}

// PlainPath reads a path as file managers and terminals copy it: in quotes, as a file: address, or from ~.
func PlainPath(text string) string {
	path := strings.Trim(strings.TrimSpace(text), `"'`)
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		path = address.Path
		if filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" { // file:///C:/…
			path = strings.TrimPrefix(path, "/")
		}
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		path = filepath.Join(home, path[1:])
	}
	return path
}

// Folder gives the field as an input with a way to browse for a folder.
func (f PathField) Folder(o *Overlay, label string) Input {
	return f.inFolder(o, label, func() string { return "" })
}

// NewFile gives the field as an input with a way to browse for the folder that the file goes in.
func (f PathField) NewFile(o *Overlay, label string) Input {
	return f.inFolder(o, label, func() string { return filepath.Base(f.Path()) })
}

func (f PathField) inFolder(o *Overlay, label string, name func() string) Input {
	return f.input(o, label, func() *dialog.FileDialog {
		return dialog.NewFolderOpen(func(folder fyne.ListableURI, _ error) {
			if folder != nil {
				f.picked(o, filepath.Join(folder.Path(), name()))
			}
		}, o.env.Window)
	})
}

// File gives the field as an input with a way to browse for an existing file.
func (f PathField) File(o *Overlay, label string) Input {
	return f.input(o, label, func() *dialog.FileDialog {
		return dialog.NewFileOpen(func(file fyne.URIReadCloser, _ error) {
			if file != nil && file.Close() == nil {
				f.picked(o, file.URI().Path())
			}
		}, o.env.Window)
	})
}

func (f PathField) input(o *Overlay, label string, newBrowser func() *dialog.FileDialog) Input {
	browse := func() {
		browser := newBrowser()
		folder, err := storage.ListerForURI(storage.NewFileURI(filepath.Dir(f.Path())))
		if err == nil && f.Path() != "" {
			browser.SetLocation(folder)
		}
		o.fileDialog = browser
		browser.Show()
		browser.Resize(fyne.NewSize(860, 560))
	}
	return Input{Label: label, Field: f.Field, Beside: []Span{Link("Browse…", browse).WithFont(Small)}}
}

func (f PathField) picked(o *Overlay, path string) {
	f.SetText(path)
	o.Invalidate()
}

// CloseBrowser closes Fyne's file dialog, which has no key of its own for that.
func (o *Overlay) CloseBrowser() {
	if o.fileDialog != nil {
		o.fileDialog.Hide()
		o.fileDialog = nil
	}
}

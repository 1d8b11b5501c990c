// Package studio is the window: its shell, its menus, and the workspaces inside it.
package studio

import (
	"errors"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/studio/hush"
)

const appID = "io.github.plotloom"

// ErrNoDisplay is the error where no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open the studio on. These commands work without one: new, check, play, replay, diff, tree, render and import (see plotloom --help)")

// Run opens the window on the sample, on a project, or for "" on the last one. It returns when the window is closed.
func Run(path string, sample bool) (err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return ErrNoDisplay
	}
	// Fyne panics where the display that is named does not answer.
	opened := false
	defer func() {
		if !opened {
			_ = recover()
			err = ErrNoDisplay
		}
	}()
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Plotloom", Migrations: map[string]bool{"fyneDo": true}})
	application := app.NewWithID(appID)
	application.SetIcon(fyne.NewStaticResource("plotloom.png", assets.Icon))
	application.Lifecycle().SetOnStarted(func() {
		opened = true
		hush.End()
	})
	shell := NewShell(application.NewWindow("Plotloom"), fyne.Do)
	if sample {
		shell.OpenSample()
	} else {
		shell.Start(path)
	}
	shell.Window.ShowAndRun()
	return nil
}

// Package studio is the window: its shell, its menus, and the workspaces inside it.
package studio

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/studio/hush"
)

const appID = "io.github.plotloom"

// ErrNoDisplay is the error where no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open the studio on. These commands work without one: new, check, play, replay, diff, tree, balance, explore, render, rename, import, export and strings")

// Run opens the window on the sample, on a project, or for "" on the last one. It returns when the window is closed.
func Run(path string, sample bool) (err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return ErrNoDisplay
	}
	hush.End()
	var shell *Shell
	defer func() {
		failure := recover()
		if failure == nil {
			return
		}
		// This is how Fyne fails where the display that is named does not answer.
		if strings.Contains(fmt.Sprint(failure), "GLFW library is not initialized") {
			err = ErrNoDisplay
			return
		}
		if shell != nil {
			shell.Rescue(os.Stderr)
		}
		panic(failure)
	}()
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Plotloom", Migrations: map[string]bool{"fyneDo": true}})
	application := app.NewWithID(appID)
	application.SetIcon(fyne.NewStaticResource("plotloom.png", assets.Icon))
	shell = NewShell(application.NewWindow("Plotloom"), fyne.Do)
	if sample {
		shell.OpenSample()
	} else {
		shell.Start(path)
	}
	shell.Window.ShowAndRun()
	return nil
}

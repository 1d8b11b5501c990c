// Package studio is the window: its shell, its menus, and the workspaces inside it.
package studio

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"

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
	shell = NewShell(application.NewWindow("Plotloom"), whileRunning(application))
	if sample {
		shell.OpenSample()
	} else {
		shell.Start(path)
	}
	quitOnHangUp(application)
	shell.Window.ShowAndRun()
	shell.rescueEdits(os.Stderr) // Fyne ends on a signal without asking the window
	return nil
}

// whileRunning is fyne.Do, but for its habit of running a function on the caller's goroutine once the application has stopped.
func whileRunning(application fyne.App) func(func()) {
	var stopped atomic.Bool
	application.Lifecycle().SetOnStopped(func() { stopped.Store(true) })
	return func(f func()) {
		if !stopped.Load() {
			fyne.Do(f)
		}
	}
}

// quitOnHangUp treats the closing of the terminal as Fyne treats an interrupt.
func quitOnHangUp(application fyne.App) {
	if signal.Ignored(syscall.SIGHUP) {
		return
	}
	hangUp := make(chan os.Signal, 1)
	signal.Notify(hangUp, syscall.SIGHUP)
	go func() {
		<-hangUp
		fyne.Do(application.Quit)
	}()
}

// Package studio is the window: its shell, its menus, and the workspaces inside it.
package studio

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/studio/quietlog"
)

const appID = "io.github.plotloom"

// ErrNoDisplay is the error where no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open the studio on. These commands work without one: new, " +
	"check, play, replay, diff, tree, balance, explore, render, rename, import, export and strings")

// Run opens the window on the sample, on a project, or for "" on the last one. Closing the window ends the process.
func Run(path string, sample bool) (err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return ErrNoDisplay
	}
	quietlog.End()
	limitGarbage()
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
	exit := func() { exitAtOnce(application, shell) }
	shell.Window.SetOnClosed(exit)
	application.Lifecycle().SetOnStarted(func() { handleSignals(exit) })
	shell.Window.ShowAndRun()
	exit()
	return nil
}

// exitAtOnce saves, and ends the process in place of Fyne. Its own shutdown closes the queue of fyne.Do while
// its own goroutines still use it, and so hangs or panics now and then on a busy machine.
func exitAtOnce(application fyne.App, shell *Shell) {
	shell.rescueEdits(os.Stderr)
	if lifecycle, is := application.Lifecycle().(interface{ OnStopped() func() }); is {
		lifecycle.OnStopped()() // it saves the preferences
	}
	os.Exit(0)
}

// handleSignals calls exit on the UI goroutine when a signal comes.
// Fyne subscribes to them as it starts, and would otherwise shut down by itself.
func handleSignals(exit func()) {
	const afterFyne = 200 * time.Millisecond
	time.AfterFunc(afterFyne, func() {
		ending, got := []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}, make(chan os.Signal, 1)
		if signal.Ignored(syscall.SIGHUP) { // under nohup
			ending = ending[:2]
		}
		signal.Ignore(ending...)
		signal.Notify(got, ending...)
		<-got
		fyne.Do(exit)
	})
}

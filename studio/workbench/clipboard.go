package workbench

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/internal/content"
)

// The clipboard holds only text, which other programs should get as a screenplay. So the YAML of the same steps is
// kept in the preferences, after a hash of that text. There it also outlasts the window.
const (
	copiedStepsPreference  = "clipboard.steps"
	copiedParamsPreference = "clipboard.params" // those that the steps use
)

func clipboardKey(text string) string { return fmt.Sprintf("%x\n", sha256.Sum256([]byte(text))) }

// CopySteps puts a run of steps on the clipboard.
func (bench *Workbench) CopySteps(steps []*content.Step) {
	text, preferences := screenplay.Text(steps), fyne.CurrentApp().Preferences()
	preferences.SetString(copiedStepsPreference, clipboardKey(text)+edit.CopySteps(steps))
	preferences.SetString(copiedParamsPreference, edit.CopyParams(bench.Content(), steps))
	bench.Copy(text)
}

// CopiedSteps gives the YAML of the steps that pasted text stands for, and of the params that they use,
// if it came from [Workbench.CopySteps].
func CopiedSteps(pasted string) (steps, params string, found bool) {
	preferences := fyne.CurrentApp().Preferences()
	steps, found = strings.CutPrefix(preferences.String(copiedStepsPreference), clipboardKey(pasted))
	if !found {
		return "", "", false
	}
	return steps, preferences.String(copiedParamsPreference), true
}

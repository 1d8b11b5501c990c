package ui

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestMacOSMovesByWordsWithOptionAndToALinesEndWithCmd(t *testing.T) {
	for pressed, want := range map[Key]Key{
		With(Alt, fyne.KeyLeft):        With(Ctrl, fyne.KeyLeft),
		With(Alt|Shift, fyne.KeyRight): With(Ctrl|Shift, fyne.KeyRight),
		With(Alt, fyne.KeyBackspace):   With(Ctrl, fyne.KeyBackspace),
		With(Ctrl|Shift, fyne.KeyLeft): With(Shift, fyne.KeyHome),
		With(Alt, fyne.KeyUp):          With(Alt, fyne.KeyUp),
	} {
		if got := pressed.forEditor("darwin"); got != want {
			t.Errorf("on macOS %v acts as %v, want %v", pressed, got, want)
		}
		if got := pressed.forEditor("linux"); got != pressed {
			t.Errorf("on Linux %v acts as %v", pressed, got)
		}
	}
}

func TestReplaceLeavesCmdHToMacOS(t *testing.T) {
	if hide := With(Ctrl, fyne.KeyH); ReplaceKey("darwin") == hide || ReplaceKey("windows") != hide {
		t.Errorf("the keys are %v and %v", ReplaceKey("darwin"), ReplaceKey("windows"))
	}
}

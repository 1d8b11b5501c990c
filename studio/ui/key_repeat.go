package ui

import "fyne.io/fyne/v2"

// KeyRepeat drops a held key's repeats while the window is busy. The system repeats a key at its own pace, so a slow
// command would otherwise go on long after the key is released.
type KeyRepeat struct {
	held fyne.KeyName
	// used says that this press has run a command, so that any more are repeats.
	used bool
	// backlog counts the commands of held keys that the window has not caught up with.
	backlog int
}

// KeyDown is part of desktop.Keyable. Fyne does not call it for repeats.
func (r *KeyRepeat) KeyDown(e *fyne.KeyEvent) { r.held, r.used = e.Name, false }

// KeyUp is part of desktop.Keyable.
func (r *KeyRepeat) KeyUp(e *fyne.KeyEvent) {
	if e.Name == r.held {
		r.held = ""
	}
}

// RunCommand runs a command, unless it comes from a repeat that queued up while the last one ran.
// Every real press counts.
func (e *Env) RunCommand(run func()) {
	r := e.Repeat
	if r.held == "" {
		run()
		return
	}
	if r.used && r.backlog > 0 {
		return
	}
	r.used = true
	r.backlog++
	run()
	e.Later(func() { r.backlog-- })
}

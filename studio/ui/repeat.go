package ui

import "fyne.io/fyne/v2"

// KeyRepeat keeps a held key from running its command faster than the window can follow. The system
// repeats a key at its own pace, so without this a slow command would go on long after the key is let go.
type KeyRepeat struct {
	held fyne.KeyName
	// used says that this press has run a command, so that any more are repeats.
	used bool
	// behind counts the commands of held keys that the window has not caught up with.
	behind int
}

// KeyDown notes a press. A repeat is no press.
func (r *KeyRepeat) KeyDown(e *fyne.KeyEvent) { r.held, r.used = e.Name, false }

// KeyUp notes a release.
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
	if r.used && r.behind > 0 {
		return
	}
	r.used = true
	r.behind++
	run()
	e.Later(func() { r.behind-- })
}

// KeyDown is part of desktop.Keyable.
func (s *Sheet) KeyDown(e *fyne.KeyEvent) { s.env.Repeat.KeyDown(e) }

// KeyUp is part of desktop.Keyable.
func (s *Sheet) KeyUp(e *fyne.KeyEvent) { s.env.Repeat.KeyUp(e) }

package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
)

// SavePins replaces the layout file, or removes it if text is empty. It causes no onChange.
//
// A folder's layout file is plotloom.layout. A project that is one file may have
// others beside it, so its layout file is named after it: story.yaml.layout.
func (p *Project) SavePins(text []byte) error {
	p.pins.Lock()
	defer p.pins.Unlock()
	path := p.at.join(p.at.pinsName())
	onDisk := readPath(path).data
	if len(onDisk) > 0 && !bytes.Equal(onDisk, p.Current().Pins) {
		return Cannot("write", path, ErrUnseen)
	}
	if len(text) == 0 {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Cannot("remove", path, err)
		}
		p.setPins(nil)
		return nil
	}
	// Unlike WriteFile, this does not bring back a project's folder that was moved away.
	if err := writeWhole(path, text, true); err != nil {
		return Cannot("write", path, err)
	}
	p.setPins(bytes.Clone(text))
	return nil
}

func (p *Project) setPins(text []byte) {
	p.editing.Lock()
	defer p.editing.Unlock()
	files, state := p.snapshot()
	state.Pins = text
	p.set(files, state)
}

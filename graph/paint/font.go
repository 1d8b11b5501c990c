package paint

import (
	"bytes"
	"io"
	"log"
	"unicode"

	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotobolditalic"
	"eliasnaur.com/font/roboto/robotoitalic"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/plotloom/plotloom/internal/marked"
)

// Face is one of the bundled typefaces.
type Face uint8

// The faces.
const (
	Regular Face = iota
	Bold
	Italic
	Mono
	BoldItalic
	faceCount
)

// TTF returns the face's font file, which must not be changed.
func (f Face) TTF() []byte {
	return [...][]byte{
		robotoregular.TTF, robotobold.TTF, robotoitalic.TTF, dejavusansmono.TTF, robotobolditalic.TTF,
	}[f]
}

// With returns the face with emphasis. As in print, italics inside italic text are upright.
func (f Face) With(emphasis marked.Emphasis) Face {
	italic := (f == Italic || f == BoldItalic) != (emphasis&marked.Italic != 0)
	bold := f == Bold || f == BoldItalic || emphasis&marked.Bold != 0
	switch {
	case f == Mono:
		return Mono
	case bold && italic:
		return BoldItalic
	case bold:
		return Bold
	case italic:
		return Italic
	}
	return Regular
}

// At returns the face at a size.
func (f Face) At(size float32) Font { return Font{f, size} }

// Font is a face at a size in logical units.
type Font struct {
	Face Face
	Size float32
}

// Baseline is how far the baseline lies below the middle of a line of text.
func (f Font) Baseline() float32 { return f.Size * 0.35 }

// fontSet loads fonts when they are first needed. It is guarded by textLock.
type fontSet struct {
	bundled [faceCount]*font.Face
	system  *fontscan.FontMap
	scanned bool
}

var fonts fontSet

func (s *fontSet) face(f Face) *font.Face {
	if s.bundled[f] == nil {
		face, err := font.ParseTTF(bytes.NewReader(f.TTF()))
		if err != nil {
			panic("paint: a bundled font is corrupt: " + err.Error())
		}
		s.bundled[f] = face
	}
	return s.bundled[f]
}

// systemFace returns an installed font that has a glyph for r, or nil.
func (s *fontSet) systemFace(r rune, f Face) *font.Face {
	if !s.scanned {
		s.scanned = true
		if system := fontscan.NewFontMap(log.New(io.Discard, "", 0)); system.UseSystemFonts("") == nil {
			s.system = system
		}
	}
	if s.system == nil {
		return nil
	}
	query := fontscan.Query{
		Families: []string{"Noto Sans", "Noto Sans Arabic", "Noto Sans CJK JP", fontscan.SansSerif, fontscan.Emoji},
	}
	if f == Bold || f == BoldItalic {
		query.Aspect.Weight = font.WeightBold
	}
	s.system.SetQuery(query)
	if face := s.system.ResolveFace(r); face != nil && hasGlyph(face, r) {
		return face
	}
	return nil
}

func hasGlyph(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

// fallback finds a font for each rune of text that is set in a face.
type fallback Face

func (f fallback) ResolveFace(r rune) *font.Face {
	own := fonts.face(Face(f))
	if hasGlyph(own, r) {
		return own
	}
	// Mono has the common symbols. Using it saves scanning the system's fonts, which might draw them as emoji.
	mono := fonts.face(Mono)
	if unicode.IsSymbol(r) && hasGlyph(mono, r) {
		return mono
	}
	if face := fonts.systemFace(r, Face(f)); face != nil {
		return face
	}
	return mono
}

// HasGlyph reports whether any bundled or installed font can draw a character.
func HasGlyph(r rune) bool {
	textLock.Lock()
	defer textLock.Unlock()
	return hasGlyph(fallback(Regular).ResolveFace(r), r)
}

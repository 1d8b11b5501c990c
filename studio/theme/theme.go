// Package theme gives Fyne's own widgets, such as menus and file dialogs, the studio's colours and fonts.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/plotloom/plotloom/graph/paint"
)

type studioTheme struct {
	fyne.Theme
	colors        map[fyne.ThemeColorName]color.NRGBA
	variant       fyne.ThemeVariant
	regular, bold fyne.Resource
}

// New gives the theme of a palette.
func New(p paint.Palette) fyne.Theme {
	t := &studioTheme{
		Theme: theme.DefaultTheme(), variant: theme.VariantDark,
		regular: fyne.NewStaticResource("regular.ttf", paint.Regular.TTF()),
		bold:    fyne.NewStaticResource("bold.ttf", paint.Bold.TTF()),
	}
	if p == paint.Light {
		t.variant = theme.VariantLight
	}
	t.colors = map[fyne.ThemeColorName]color.NRGBA{
		theme.ColorNameBackground: p.Panel, theme.ColorNameOverlayBackground: p.Panel,
		theme.ColorNameMenuBackground:   p.Card,
		theme.ColorNameHeaderBackground: p.Card, theme.ColorNameButton: p.Card,
		theme.ColorNameInputBackground: p.Background,
		theme.ColorNameInputBorder:     p.Border, theme.ColorNameSeparator: p.Border,
		theme.ColorNameForeground: p.Text, theme.ColorNamePlaceHolder: p.Muted,
		theme.ColorNameDisabled: paint.Fade(p.Muted, 0.7),
		theme.ColorNamePrimary:  p.Blue, theme.ColorNameHyperlink: p.Blue,
		theme.ColorNameForegroundOnPrimary: p.OnAccent,
		theme.ColorNameFocus:               paint.Fade(p.Blue, 0.25),
		theme.ColorNameSelection:           paint.Fade(p.Blue, 0.25),
		theme.ColorNameHover:               paint.Fade(p.Text, 0.08),
		theme.ColorNameError:               p.Red, theme.ColorNameWarning: p.Amber, theme.ColorNameSuccess: p.Green,
	}
	return t
}

func (t *studioTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	c, own := t.colors[name]
	switch {
	case !own:
		return t.Theme.Color(name, t.variant)
	case name == theme.ColorNameForeground:
		// Fyne 2.7 draws menu shortcuts with the low byte of 95% of this alpha, which hides them if it is full.
		const nearlyOpaque = 0xff76
		return color.RGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: nearlyOpaque}
	}
	return c
}

func (t *studioTheme) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace || style.Symbol || style.Italic:
		return t.Theme.Font(style)
	case style.Bold:
		return t.bold
	}
	return t.regular
}

func (t *studioTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameInnerPadding:
		return 6
	}
	return t.Theme.Size(name)
}

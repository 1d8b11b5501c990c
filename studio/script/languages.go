package script

import (
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
)

// languageRows shows the cursor's line in every language, under the script.
func (s *Script) languageRows() ui.Rows {
	if s.Step() == nil {
		return ui.List()
	}
	return ui.List(translations.Beside(s.bench, s.Step(), true)...)
}

// fitLanguages gives that pane a height that depends on the project alone, so that the cursor moves nothing. The
// rest scrolls.
func (s *Script) fitLanguages() {
	const most = 3
	lines := 0
	if count := len(s.bench.Content().Locales); count > 0 {
		lines = min(count+1, most)
	}
	s.languages.Minimum.Height = float32(lines) * (ui.LineHeight(ui.Body) + 2)
	s.languages.Invalidate()
	s.Pane.Layout.Layout(s.Pane.Objects, s.Pane.Size())
}

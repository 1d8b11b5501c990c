package studio

import (
	"os"
	"slices"

	"fyne.io/fyne/v2"
)

const mostRecent = 8

func settings() fyne.Preferences { return fyne.CurrentApp().Preferences() }

// recentProjects lists those that are still there, the latest first.
func recentProjects() []string {
	return slices.DeleteFunc(slices.Clone(settings().StringList("recent")), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

func rememberProject(path string) {
	others := slices.DeleteFunc(recentProjects(), func(other string) bool { return other == path })
	settings().SetStringList("recent", append([]string{path}, others[:min(len(others), mostRecent-1)]...))
}

func rememberedSize() fyne.Size {
	return fyne.NewSize(float32(settings().FloatWithFallback("window.width", 1440)),
		float32(settings().FloatWithFallback("window.height", 860)))
}

func rememberSize(size fyne.Size) {
	settings().SetFloat("window.width", float64(size.Width))
	settings().SetFloat("window.height", float64(size.Height))
}

func prefersLight() bool { return settings().Bool("light") }

func setPrefersLight(light bool) { settings().SetBool("light", light) }

package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/BurntSushi/toml"
)

// Manifest is the text of FyneApp.toml, the one place that has the version.
// Only the package beside that file can embed it.
var Manifest string

// version gives "0.1.0 (linux/amd64)", with the commit if the build knows it, and says if there is no window.
func version(hasWindow bool) string {
	var manifest struct{ Details struct{ Version string } }
	_, _ = toml.Decode(Manifest, &manifest) // no command should fail for want of a version
	details := []string{runtime.GOOS + "/" + runtime.GOARCH}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				details = append(details, "commit "+setting.Value[:min(len(setting.Value), 7)])
			}
		}
	}
	if !hasWindow {
		details = append(details, "commands only")
	}
	return cmp.Or(manifest.Details.Version, "unknown") + " (" + strings.Join(details, ", ") + ")"
}

package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The last word of an answer is cobra's directive:
// 4 is for no files, 8 for files with those endings, and 16 for folders.
func TestTheShellIsOfferedWhatFits(t *testing.T) {
	besideTheFerry(t)
	succeed(t, os.Mkdir("castle", 0o777))
	succeed(t, os.Mkdir("game/locales", 0o777))
	succeed(t, os.WriteFile("game/locales/fr.csv", nil, 0o666))
	succeed(t, os.WriteFile("game/locales/$(date).csv", nil, 0o666))
	for typed, want := range map[string]string{
		"c":                        "check coverage changes completion castle :4",
		"ga":                       "yaml yml json :8",
		"new ":                     ":16",
		"check game ":              ":4",
		"replay game a b ":         "journal.json :8",
		"tree game ":               "boats :4",
		"tree game --take oar,s":   "oar,sail :4",
		"tree game --grant p":      "pass :4",
		"tree nowhere ":            ":4",
		"tree --why ":              ":4",
		"play game --from h":       "haggle :4",
		"play game --locale ":      "fr :4",
		"export game --format ":    "csv json plotline script xlsx :4",
		"rename game v":            "variable :4",
		"rename game variable ":    "gold pack throw :4",
		"rename game character ":   "ferryman :4",
		"rename game character a ": ":4",
	} {
		output, err := exec.Command("plotloom", strings.Split("__completeNoDesc "+typed, " ")...).Output()
		if got := strings.Join(strings.Fields(string(output)), " "); err != nil || got != want {
			t.Errorf("%q: got %q and %v, want %q", typed, got, err, want)
		}
	}
}

func TestEachFlagWithOffersExists(t *testing.T) {
	for _, command := range new(app).rootCommand(nil).Commands() {
		for flag := range offersOf(command.Name()).flags {
			if command.Flag(flag) == nil {
				t.Errorf("%s has no --%s", command.Name(), flag)
			}
		}
	}
}

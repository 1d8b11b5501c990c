package spell

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/subprocess"
)

// installedDictionaries gives the names of hunspell's dictionaries, such as en_GB, in order.
func installedDictionaries(ctx context.Context) ([]string, error) {
	// It lists them and then fails, if the user's own language has none.
	out, err := subprocess.Command(ctx, "hunspell", "-D").CombinedOutput()
	_, list, isListed := strings.Cut(string(out), "AVAILABLE DICTIONARIES")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("spelling is not checked, since hunspell is not installed. " +
			"Install it, with a dictionary of the project's language")
	} else if err != nil && !isListed {
		return nil, failure(err)
	}
	list, _, _ = strings.Cut(list, "LOADED DICTIONARY")
	var names []string
	for line := range strings.Lines(list) {
		names = append(names, filepath.Base(strings.TrimSpace(line)))
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// dictionariesFor picks those of a language. A language with no region gets every region's,
// and one whose region has none gets the dictionary that names no region.
func dictionariesFor(language string, installed []string) (names []string) {
	key := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) + "_" }
	base, _, _ := strings.Cut(key(language), "_")
	for _, name := range installed {
		switch {
		case !strings.HasPrefix(key(name), key(language)):
		case name == "en_US" || name == "en_GB" || key(name) == key(base+"_"+base):
			names = slices.Insert(names, 0, name)
		default:
			names = append(names, name)
		}
	}
	if names == nil && slices.Contains(installed, base) {
		return []string{base}
	}
	// Some systems link dozens of regions to the same few files. Hunspell takes fewer than ten, and each slows it.
	const maxDictionaries = 6
	return names[:min(len(names), maxDictionaries)]
}

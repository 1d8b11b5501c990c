package editor

import (
	"strings"
	"testing"
)

func TestANewFileMustBeOneThatEverySystemCanHave(t *testing.T) {
	p := newFolder(t, "acts/caf\u00e9.yaml", poem).openByHand(".")
	for name, cause := range map[string]string{
		"con.yaml": "names a device", "Aux/a.yaml": "names a device", "COM1.old.yaml": "names a device",
		"locales/nul.csv": "names a device",
		`acts\a.yaml`:     "has none of", "c:a.yaml": "has none of", "why?.yaml": "has none of",
		"etc./a.yaml": "end in a dot", "one /a.yaml": "or a space",
		"Acts/a.yaml": "same folder as acts", "acts/CAF\u00c9.yaml": "same file as",
		"acts/cafe\u0301.yaml": "same file as",
	} {
		if _, _, err := p.Edit(p.Restore(name, poem), ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, name := range []string{
		"contract.yaml", "com10.yaml", "acts/con men.yaml", "other/CAF\u00c9.yaml", "第一章/港.yaml",
	} {
		_, _, err := p.Edit(p.Restore(name, "# New\n"), "")
		must(t, err)
	}
}

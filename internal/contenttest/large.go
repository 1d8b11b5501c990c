package contenttest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"
)

var words = strings.Fields("the a of and to in was she we it with not tide bell rope salt ferry lantern harbour " +
	"storm morning quiet remember carry listen promise beneath café")

// Large makes a folder with about that many lines and options, ten to a sequence. A play of it never ends.
func Large(lines int) fstest.MapFS {
	const speakers, perFile = 24, 50
	r, sequences := rand.New(rand.NewPCG(1, 1)), lines/10
	counters := 1 + sequences/20
	sentence := func(length int) string {
		picked := make([]string, length)
		for i := range picked {
			picked[i] = pick(r, words...)
		}
		return strings.Join(picked, " ")
	}
	text := []byte("project: {start: s0}\ncharacters:\n")
	for i := range speakers {
		text = fmt.Appendf(text, "  person%d:\n", i)
	}
	text = append(text, "variables:\n"...)
	for i := range counters {
		text = fmt.Appendf(text, "  v%d: 0\n", i)
	}
	file := &fstest.MapFile{Data: text}
	folder := fstest.MapFS{"cast.yaml": file}
	for i := range sequences {
		if i%perFile == 0 {
			file = &fstest.MapFile{Data: []byte("sequences:\n")}
			folder[chapter(i/perFile)] = file
		}
		text, counter := fmt.Appendf(file.Data, "  s%d:\n", i), i/20
		for line := range 7 {
			ending := "."
			switch line {
			case 2:
				ending = fmt.Sprintf(" {v%d}.", counter)
			case 5:
				ending = fmt.Sprintf(".\n      when: v%d %% 3 == 0", counter)
			}
			text = fmt.Appendf(text, "    - person%d: %s%s\n", r.IntN(speakers), sentence(6+r.IntN(14)), ending)
		}
		text = fmt.Appendf(text, "    - set: v%d += 1\n    - choose:\n", counter)
		for option := range 3 {
			text = fmt.Appendf(text, "        - text: %s.\n          goto: s%d\n",
				sentence(3+r.IntN(6)), (i+1+3*option)%sequences)
		}
		file.Data = fmt.Appendf(text, "          when: v%d %% 2 == 0\n", counter)
	}
	return folder
}

func chapter(i int) string { return fmt.Sprintf("chapter%04d.yaml", i) }

package main

import (
	"strings"
	"testing"
	"time"
)

func TestWithNoDisplayItNamesTheCommands(t *testing.T) {
	for _, display := range []string{"DISPLAY=", "DISPLAY=" + t.TempDir() + "/none:0"} {
		s := withoutDisplay(t)
		s.env = append(s.env, display)
		studio := s.program()
		output, _ := studio.CombinedOutput()
		if text := string(output); studio.ProcessState.ExitCode() != 1 || !strings.Contains(text, "no display") || !strings.Contains(text, "check, play") || strings.Count(text, "\n") != 1 {
			t.Errorf("with %s it exits %d, and says:\n%s", display, studio.ProcessState.ExitCode(), text)
		}
	}
}

func TestTheRealWindowFollowsTheFilesAndPlays(t *testing.T) {
	const story = "sequences:\n  start:\n    - say: Left or right?\n    - choose: [{text: Left.}, {text: Right.}]\n"
	s := newScreen(t)
	s.write("story.yaml", "project: {title: Fork}\n"+story)
	studio := s.program(".")
	s.start(studio)
	s.window("Fork")
	s.write("story.yaml", "project: {title: Crossroads}\n"+strings.ReplaceAll(story, "Right.", "Straight on."))
	s.window("Crossroads")
	time.Sleep(time.Second) // for the play to follow the edit, which nothing outside the window shows
	s.keys("F5", "2", "ctrl+p")
	s.types("save this play\nmine\n")
	s.until("the journal", func() bool { return strings.Contains(s.read("journals/mine.journal.json"), `"text": "Straight on."`) })
	s.keys("ctrl+q")
	s.must(studio.Wait())
}

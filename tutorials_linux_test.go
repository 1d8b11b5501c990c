package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var makePictures = flag.Bool("pictures", false, "make the pictures in docs/images again; this needs ImageMagick")

// reader follows a tutorial in the real window, with the keys alone.
type reader struct {
	*screen
	id string // of the window
}

// signature keeps the name of the account out of the pictures of comments.
const signature = "[user]\nname = Writer\n"

// newReader starts the program. The project is to be a folder of the name in the home folder.
func newReader(t *testing.T, project, title string, args ...string) *reader {
	r := &reader{screen: newScreen(t)}
	r.must(os.WriteFile(filepath.Join(r.home, ".gitconfig"), []byte(signature), 0o644))
	r.start(r.program(args...))
	r.id, r.dir = r.window(title), filepath.Join(r.home, "Plotloom", project)
	return r
}

func (r *reader) picture(name string) {
	if !*makePictures {
		return
	}
	r.xdotool("mousemove", "0", "0")
	r.pause()
	r.must(r.command("import", "-window", r.id, "-strip", filepath.Join("docs", "images", name+".png")).Run())
}

func (r *reader) untilHolds(name, text string) {
	r.Helper()
	r.until("“"+text+"” in "+name, func() bool { return strings.Contains(r.read(name), text) })
}

func (r *reader) says(want string, args ...string) {
	r.Helper()
	r.until("“"+want+"” from "+args[0], func() bool {
		output, _ := r.program(args...).CombinedOutput() // findings make it fail
		return strings.Contains(string(output), want)
	})
}

// rowsToType gives a tutorial's blocks of rows.
func (r *reader) rowsToType(page string) (blocks []string) {
	text, err := os.ReadFile(filepath.Join("docs", "tutorials", page))
	r.must(err)
	for i, block := range strings.Split(string(text), "   ```\n") {
		if i%2 == 1 {
			blocks = append(blocks, strings.ReplaceAll("\n"+block, "\n   ", "\n")[1:])
		}
	}
	return blocks
}

func TestTheWritersTutorial(t *testing.T) {
	r := newReader(t, "Garden", "")
	r.keys("Tab", "Tab", "Return")
	r.types("Garden\n")
	r.window("Garden")
	r.pause()
	r.keys("F5", "1", "1", "1", "1", "2")
	r.goTo("garden")
	r.keys("Up", "ctrl+shift+k", "Return")
	blocks := r.rowsToType("writer.md")
	first, rest, _ := strings.Cut(blocks[0], "\n")
	r.types(first + "\n")
	r.keys("alt+Return")
	r.types(rest)
	r.goTo("rose")
	r.types(blocks[1])
	r.untilHolds("story.yaml",
		"  rose:\n    - set: coins -= 1\n    - gardener: Mind the thorns. You have {coins} left.\n")
	r.goTo("garden")
	r.goTo("fit the graph")
	r.picture("writer")

	r.goTo("script view")
	r.goTo("rose")
	r.types("// Is one coin too cheap?\n")
	r.keys("Up", "Home", "ctrl+shift+Right", "ctrl+i", "ctrl+a", "ctrl+a")
	r.picture("writer-revise")
	r.types("/")
	r.types("new sequence\n")
	r.types("sale\n")
	r.untilHolds("story.yaml", "  rose:\n    - call: sale\n")
	r.untilHolds("story.yaml", "{i}Mind{/i} the thorns.")
	r.untilHolds("story.yaml", "Is one coin too cheap?")

	r.keys("ctrl+4")
	r.picture("writer-explore")
	r.says("soft-lock", "explore", ".")
	r.says("the most is 0", "explore", ".")

	r.goTo("coins")
	r.keys("Tab")
	r.types("9\n")
	r.says(`"findings":[]`, "explore", ".", "--json")
}

func TestTheDesignersTutorial(t *testing.T) {
	r := &reader{screen: newScreen(t)}
	table, project := filepath.Join(r.home, "empire.csv"), filepath.Join(r.home, "Empire")
	r.must(os.WriteFile(table, []byte(r.rowsToType("designer.md")[0]), 0o644))
	r.must(r.program("import", table, "-o", project).Run())
	r.start(r.program(project))
	r.id, r.dir = r.window("Empire"), project
	r.keys("ctrl+2")
	r.goTo("research")
	r.keys("Tab")
	r.types("5\n")
	r.goTo("empire")
	r.goTo("details")
	r.keys("Tab")
	r.types("science: research\n")
	r.untilHolds("empire.yaml", "income: {science: research}")
	r.goTo("astronomy")
	r.goTo("pacing")
	r.goTo("fit the graph")
	r.picture("trees")
	r.goTo("medieval")
	r.pause()
	r.keys("Tab", "Tab")
	r.types("+20%\n")
	r.says("off-target", "balance", ".", "--json")
	r.goTo("fit costs")
	r.picture("designer")
	r.until("the fitted costs", func() bool {
		r.goTo("apply the fitted")
		r.pause()
		return !strings.Contains(r.read("empire.yaml"), "{science: 320}")
	})
	r.says(`"changes":[]`, "fit", ".", "--json")
	r.goTo("as a table")
	r.keys("Return")
	r.until("the table", func() bool { return r.read("../empire-export.csv") != "" })
}

func TestTheTestersTutorial(t *testing.T) {
	r := newReader(t, "The Drowned Bell", "The Drowned Bell", "--sample")
	approve := func(journal string) {
		r.Helper()
		name := "journals/" + journal + ".journal.json"
		before := r.read(name)
		r.goTo(journal)
		r.until("the approval of "+journal, func() bool {
			r.goTo("approve the")
			r.pause()
			return r.read(name) != before
		})
	}
	r.pause()
	r.keys("ctrl+3")
	r.pause()
	r.picture("replay")
	r.keys("Up", "Up", "shift+F6", "Tab", "shift+Tab", "shift+Tab", "Return", "ctrl+shift+k", "ctrl+3")
	r.untilHolds("village.yaml", "good night.\n    - do: toll")
	r.goTo("next difference")
	r.picture("tester")
	approve("bug-cannot-sign")
	approve("ending-spoons")

	r.keys("F5", "2", "4", "3")
	r.goTo("save this play")
	r.types("mine\n")
	r.untilHolds("journals/mine.journal.json", `"events"`)
	r.pause()
	approve("mine")
	r.says("7 journals passed", "replay", ".", "journals", "--junit", "report.xml")

	const line = "    - pim: You want the reeve."
	sprint := strings.Replace(r.read("village.yaml"), line,
		"    - choose:\n        - text: Smile.\n        - text: Nod.\n"+line, 1)
	r.must(os.WriteFile(filepath.Join(r.dir, "village.yaml"), []byte(sprint), 0o644))
	r.goTo("show all journals")
	r.pause()
	r.picture("triage")
	r.until("the mended journals", func() bool {
		r.goTo("mend all")
		r.pause()
		return strings.Contains(r.read("journals/ending-road.journal.json"), "Smile.")
	})
	r.pause()
	r.goTo("review the changed")
	r.pause()
	r.keys("Return")
	r.says("7 of 7 journals passed", "replay", ".", "journals")
	r.says("7 of 7 saves would lose nothing", "replay", ".", "journals", "--keep-state")
}

func TestTheSampleIsPlayedAndExplored(t *testing.T) {
	r := newReader(t, "The Drowned Bell", "The Drowned Bell", "--sample")
	r.pause()
	r.keys("F5", "2")
	r.goTo("reeve")
	r.keys("ctrl+Home", "Down", "Down")
	r.picture("write")
	r.keys("ctrl+4")
	r.pause()
	r.keys("Home", "Right", "Right", "ctrl+0")
	r.picture("explore")
	r.until("journals for the lines that the sample's own miss", func() bool {
		r.goTo("add journals")
		r.keys("Return")
		r.pause()
		return r.read("journals/coverage/lines-001.journal.json") != ""
	})
}

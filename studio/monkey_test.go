package studio_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/canvas"
	"github.com/plotloom/plotloom/studio/ui"
)

var (
	monkeyFirst = flag.Int("monkey.first", 0, "the seed of the first monkey")
	monkeyCount = flag.Int("monkey.count", 4, "how many monkeys use the window")
	monkeyMoves = flag.Int("monkey.moves", 150, "how many moves each monkey makes")
)

var (
	// offLimits matches the commands and dialogs that could leave the project, or write outside it.
	offLimits = regexp.MustCompile(
		`^(Quit|Close the project|New project|Open|Import|Export|Save a copy|Browse|Go to anything|Go to a sequence)`)

	plainWords = []string{"start", "attic", "coins", "mood", "é", "鐘", "7"}
	phrases    = slices.Concat(plainWords, []string{
		"host: ", "Bob: hi", "* ", "->", " ->", "END", "/", "/if ", "/else ", "/when ", "/set ", "/vary ", "/ask ",
		"/do ", "/with ", "/once ", "/note ",
		"/call ", "/grant ", "/repeat ", "/return ", "coins > 1", " += 1", "{", "}", "\"", " #", ": ", " ",
		"جرس", "[a, b]", "// ", "{i}", "{/i}",
		"<>", " <>", "/offer ", "/otherwise ", "/jump ", "/into ", "/capture ", "/who ", "$seller: ", "/shuffle ",
		"/param ", "/offered ", "/no ", "(", "price: coins + 1", "/call dicker(", "/return price", `["cross"]`,
		"~ ", "+ ", "<- ", "->->", "-> dicker(1) ->", "~ dicker(", "~ return", "* [Nod.]",
	})
	monkeyKeys = []ui.Key{
		ui.Bare(fyne.KeyReturn), ui.Bare(fyne.KeyReturn), ui.Bare(fyne.KeyReturn), ui.Bare(fyne.KeyUp),
		ui.Bare(fyne.KeyUp), ui.Bare(fyne.KeyDown),
		ui.Bare(fyne.KeyLeft), ui.Bare(fyne.KeyRight), ui.Bare(fyne.KeyHome), ui.Bare(fyne.KeyEnd),
		ui.Bare(fyne.KeyTab), ui.Bare(fyne.KeyEscape),
		ui.Bare(fyne.KeyBackspace), ui.Bare(fyne.KeyDelete), ui.With(ui.Shift, fyne.KeyTab),
		ui.With(ui.Shift, fyne.KeyReturn),
		ui.With(ui.Alt, fyne.KeyUp), ui.With(ui.Alt, fyne.KeyDown), ui.With(ui.Ctrl, fyne.KeyA),
		ui.With(ui.Ctrl, fyne.KeyX),
		ui.Bare(fyne.KeyF6), undo, redo, save, shiftUp, shiftUp, shiftDown, copyKey, pasteKey, ui.Bare(fyne.KeyF9),
		ui.With(ui.Ctrl, fyne.KeyD), ui.With(ui.Ctrl, fyne.KeyI),
	}
	erasingKeys = []ui.Key{ui.Bare(fyne.KeyBackspace), ui.Bare(fyne.KeyDelete), ui.Bare(fyne.KeyEscape), undo, redo}
)

// stall gives the monkey params, results, joined lines, gathered menus and a list to work on.
const stall = `lists: {tempers: [placid, {item: cross, number: 5}]}
variables: {tempers_seen: [placid], seller: Ada}
sequences:
  stall:
    params: {offered: 1}
    steps:
      - {say: "You see ", join: after, who: $seller}
      - {vary: [{say: a gull}, {say: a crow}], order: shuffle}
      - {say: ., join: before, when: tempers_seen has "placid"}
      - {call: dicker, with: {price: "{offered + 1}"}, into: offered, capture: seller}
      - choose:
          - {offer: gossip, returns: false}
          - {text: "Pay {offered}.", jump: dicker, with: {price: 2}}
          - otherwise: [{return: offered}]
  dicker: {params: {price: 0}, steps: [{say: "Only {price}."}, {return: price - 1}]}
  gossip: {offered_in: stall, steps: [{choose: [{text: "Any news?"}]}]}
`

// monkey uses the window at random.
type monkey struct {
	*user
	dice *rand.Rand
	// usesSource lets it type in the Source tab, after which a file need not parse.
	usesSource bool
	// isAlone keeps other programs away from the files, so that every step can be undone.
	isAlone bool
	moves   []string

	script fyne.Focusable // once it has been written in
	// hadCaret says that the user's own last move left a caret. Another program's edit must not take it away.
	hadCaret bool
	// words have been typed and not yet seen in a file. typed counts all.
	words []string
	typed int
	// erases says that the move is one with which a user removes text on purpose.
	erases bool
}

func oneOf[T any](m *monkey, items []T) T { return items[m.dice.IntN(len(items))] }

func (m *monkey) note(format string, args ...any) {
	m.moves = append(m.moves, fmt.Sprintf(format, args...))
}

// dialog gives the open dialog, or nil.
func (m *monkey) dialog() *ui.ListView {
	if layers := m.window.Content().(*fyne.Container).Objects; len(layers) > 2 {
		return layers[len(layers)-1].(*ui.ListView)
	}
	return nil
}

func (m *monkey) mayEdit() bool {
	list, is := m.window.Canvas().Focused().(*ui.ListView)
	if !is || m.usesSource || list.Editing() == nil {
		return true
	}
	_, isField := list.Editing().(*ui.Field)
	return isField
}

func (m *monkey) clickLabel() {
	list := m.dialog()
	if list == nil {
		list = oneOf(m, m.sheets())
	}
	if labels := list.Labels(); len(labels) > 0 {
		label := oneOf(m, labels)
		m.note("click %q", label.Text)
		list.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: position(label.Box.Center())}})
		click(list, position(label.Box.Center()))
	}
}

func (m *monkey) pressKey() {
	if key := oneOf(m, monkeyKeys); m.mayEdit() {
		m.note("press %s", key)
		m.erases = slices.Contains(erasingKeys, key) || m.hasSelection()
		if part, is := m.window.Canvas().Focused().(interface{ Press(ui.Key) }); is {
			part.Press(key)
		}
	}
}

func (m *monkey) typePhrase() {
	phrase := oneOf(m, phrases)
	if m.dialog() != nil {
		phrase = oneOf(m, plainWords) // it may be a file's name
	}
	m.note("type %q", phrase)
	m.erases = m.hasSelection()
	for _, r := range phrase {
		if focused := m.window.Canvas().Focused(); focused != nil && m.mayEdit() {
			focused.TypedRune(r)
		}
	}
}

func (m *monkey) paste() {
	if text := oneOf(m, phrases) + "\n" + oneOf(m, phrases) + oneOf(m, phrases); m.dialog() == nil && m.mayEdit() {
		m.note("paste %q", text)
		m.erases = m.hasSelection()
		fyne.CurrentApp().Clipboard().SetContent(text)
		m.press(ui.With(ui.Ctrl, fyne.KeyV))
	}
}

func (m *monkey) runCommand() {
	if item := oneOf(m, oneOf(m, m.window.MainMenu().Items).Items); item.Action != nil &&
		!offLimits.MatchString(item.Label) {
		m.note("menu %q", item.Label)
		m.erases = item.Label == "Undo" || item.Label == "Redo"
		item.Action()
	}
}

func (m *monkey) writeSomewhere() {
	if project := m.load(); len(project.Sequences) > 0 && m.dialog() == nil {
		name := oneOf(m, project.Sequences).Name
		m.note("write in %q", name)
		before := m.window.Canvas().Focused()
		m.shell.WriteIn(name)
		// The sequence on disk may be one that an unsaved edit has deleted, and then the keys stay where they were.
		if m.window.Canvas().Focused() != before {
			m.script = m.window.Canvas().Focused()
		}
	}
}

func (m *monkey) dragCard() {
	boards := partsOf[*canvas.Canvas](m.window.Content())
	if m.dialog() != nil || len(boards) == 0 || boards[0].Scene() == nil || len(m.cards()) == 0 {
		return
	}
	id := oneOf(m, m.cards())
	m.note("drag %q", id)
	m.drag(m.cardAt(id), m.cardAt(id).AddXY(float32(m.dice.IntN(200)), 60))
}

func (u *user) load() *content.Project {
	project, err := loader.Load(os.DirFS(u.dir))
	u.must(err)
	return project
}

// editOutside changes a file as another program would.
func (m *monkey) editOutside() {
	files := m.load().Files
	if len(files) == 0 || m.isAlone {
		return
	}
	file := oneOf(m, files)
	defer m.awaitHistory(file.Text)
	lines := strings.SplitAfter(file.Text, "\n")
	i := m.dice.IntN(len(lines))
	switch isLine := strings.HasPrefix(lines[i], "    - say: ") && i+1 < len(lines) &&
		strings.HasPrefix(lines[i+1], "    - "); {
	case m.dice.IntN(12) == 0:
		m.note("delete %s outside", file.Name)
		m.must(os.Remove(filepath.Join(m.dir, file.Name)))
		return
	case isLine:
		lines[i] = oneOf(m, []string{"", lines[i] + lines[i], "    - say: Theirs.\n"})
	default:
		lines[0] = "# Theirs\n" + lines[0]
	}
	m.note("edit %s:%d outside", file.Name, i+1)
	m.write(".draft", strings.Join(lines, ""))
	m.must(os.Rename(filepath.Join(m.dir, ".draft"), filepath.Join(m.dir, file.Name)))
}

func leadsOutside(label ui.Label) bool {
	return offLimits.MatchString(label.Text) || filepath.IsAbs(label.Text)
}

// repaint lays out every pane, as a resize or a passing pointer may at any time.
func (u *user) repaint() {
	for _, list := range u.sheets() {
		list.Repaint()
	}
	u.frame()
}

func (m *monkey) move() {
	moves := []func(){m.clickLabel, m.clickLabel, m.pressKey, m.pressKey, m.typePhrase, m.typeWord}
	if m.dice.IntN(4) == 0 {
		moves = []func(){
			m.runCommand, m.runCommand, m.writeSomewhere, m.writeSomewhere, m.paste, m.editOutside, m.dragCard,
		}
	}
	m.erases = false
	oneOf(m, moves)()
	m.repaint() // the window does not wait for background work either
	m.settle()
	if dialog := m.dialog(); dialog != nil && slices.ContainsFunc(dialog.Labels(), leadsOutside) {
		dialog.Press(ui.Bare(fyne.KeyEscape))
	}
	m.repaint()
	if list, is := m.window.Canvas().Focused().(*ui.ListView); is && list.Editing() != nil &&
		!slices.Contains(m.sheets(), list) {
		m.Fatal("the keys go to text that is not in view")
	}
	m.checkWords()
	if len(m.moves) == 0 || !strings.HasSuffix(m.moves[len(m.moves)-1], " outside") {
		list, is := m.window.Canvas().Focused().(*ui.ListView)
		m.hadCaret = is && list.Editing() != nil
	}
}

func TestAMonkeyBreaksNeitherTheWindowNorTheFiles(t *testing.T) {
	for seed := *monkeyFirst; seed < *monkeyFirst+*monkeyCount; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &monkey{
				user: newUser(t), dice: rand.New(rand.NewPCG(uint64(seed), 0)), usesSource: seed%3 == 2,
				isAlone: seed%4 < 2,
			}
			t.Chdir(t.TempDir())
			t.Cleanup(func() {
				if t.Failed() {
					t.Log("the last moves:\n" + strings.Join(m.moves[max(len(m.moves)-40, 0):], "\n"))
				}
			})
			m.must(os.CopyFS(m.dir, []fs.FS{assets.Starter(), assets.Sample()}[seed%2]))
			m.write("stall.yaml", stall)
			original := filesIn(m.dir)
			fyne.CurrentApp().Preferences().SetBool("spelling.off", false)
			m.open()
			if seed%4 == 1 || seed%4 == 2 {
				m.goTo("stall")
			}
			for range *monkeyMoves {
				m.move()
			}
			m.menu("Save now")
			for _, problem := range m.load().Problems {
				if problem.Code == content.Syntax && !m.usesSource {
					t.Errorf("%s:%d: %s\n%s", problem.File, problem.Line, problem.Message, m.read(problem.File))
				}
			}
			if m.isAlone {
				m.checkUndoingAll(original)
			}
		})
	}
}

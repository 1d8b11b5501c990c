package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

var (
	monkeySeed  = flag.Uint64("monkey.seed", 1, "the seed of the monkey at the real window")
	monkeyMoves = flag.Int("monkey.moves", 60, "how many moves it makes")
)

const usageFile = ".usage"

// reportUsage makes the program write its goroutines and live heap to a file when it gets SIGUSR1.
func reportUsage() {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	for range asked {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		// The test waits for it.
		_ = os.WriteFile(usageFile, fmt.Appendln(nil, runtime.NumGoroutine(), memory.HeapAlloc>>20), 0o644)
	}
}

// monkey clicks and types at random. It keeps off the menus, and off slashes outside the script,
// so that it stays in its folder. It keeps out of Source too, so that every file has to parse.
type monkey struct {
	*screen
	dice    *rand.Rand
	process *os.Process
	id      string // of the window
}

const windowWidth, windowHeight, menuHeight, headersEnd = 1280, 720, 32, 116

func (m *monkey) oneOf(choices string) string {
	all := strings.Split(choices, "|")
	return all[m.dice.IntN(len(all))]
}

func (m *monkey) point() {
	x, y := m.dice.IntN(windowWidth), menuHeight+m.dice.IntN(windowHeight-menuHeight)
	if x > windowWidth/2 && y < headersEnd {
		y += headersEnd
	}
	m.xdotool("mousemove", "--window", m.id, strconv.Itoa(x), strconv.Itoa(y))
}

func (m *monkey) move() {
	switch n := m.dice.IntN(20); {
	case n < 7:
		m.point()
		m.xdotool("click", "--repeat", m.oneOf("1|1|1|2"), "--delay", "40", m.oneOf("1|1|1|1|1|1|3|4|5"))
	case n < 9:
		m.point()
		m.xdotool("mousedown", "1")
		m.point()
		m.xdotool("mouseup", "1")
	case n < 14:
		m.keys(m.oneOf(
			"Return|Return|Escape|Escape|Up|Down|Left|Right|Tab|BackSpace|Delete|Home|F2|F5|shift+F5|F12|1|2|3|" +
				"ctrl+1|ctrl+1|ctrl+2|ctrl+3|ctrl+4|ctrl+z|ctrl+z|ctrl+z|ctrl+shift+z|ctrl+d|ctrl+f|" +
				"alt+Return|ctrl+0|" +
				"alt+Up|alt+Down"))
	case n < 16:
		m.types(m.oneOf("forge|coins|7|* |->|{|\"| #|: "))
	case n < 18:
		m.keys("Escape", "Escape", "ctrl+1", "ctrl+n")
		m.types(m.oneOf("attic|cellar|forge") + "\n")
		m.keys("Escape")
		m.types(m.oneOf("Rain.\n|* Go. -> forge\n|Bob: hi\n"))
	default:
		m.editOutside()
	}
}

func (m *monkey) load() *content.Project {
	project, err := loader.Load(os.DirFS(m.dir))
	m.must(err)
	return project
}

// editOutside saves a file by renaming, as editors do, with one more comment or as the sample has it.
func (m *monkey) editOutside() {
	sample, err := loader.Load(assets.Sample())
	m.must(err)
	file := sample.Files[m.dice.IntN(len(sample.Files))]
	text := file.Text
	if m.dice.IntN(2) == 0 {
		text = "# Theirs\n" + m.read(file.Name)
	}
	m.write(".draft", text)
	m.must(os.Rename(filepath.Join(m.dir, ".draft"), filepath.Join(m.dir, file.Name)))
}

func (m *monkey) usage() (goroutines, megabytes int) {
	m.write(usageFile, "")
	m.must(m.process.Signal(syscall.SIGUSR1))
	m.until("the program's usage", func() bool {
		_, err := fmt.Sscanln(m.read(usageFile), &goroutines, &megabytes)
		return err == nil
	})
	return goroutines, megabytes
}

func TestAMonkeyAtTheRealWindow(t *testing.T) {
	const mostGoroutines, mostMegabytes, checkEvery = 100, 600, 250
	m := &monkey{screen: newScreen(t), dice: rand.New(rand.NewPCG(*monkeySeed, 0))}
	m.must(os.CopyFS(m.dir, assets.Sample()))
	var said bytes.Buffer
	studio := m.program(".")
	studio.Stderr = &said
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the program said:\n", &said)
		}
	})
	m.start(studio)
	m.process, m.id = studio.Process, m.window("The Drowned Bell")
	m.xdotool("windowsize", "--sync", m.id, strconv.Itoa(windowWidth), strconv.Itoa(windowHeight))
	for i := 1; i <= *monkeyMoves; i++ {
		m.move()
		if i%checkEvery != 0 && i != *monkeyMoves {
			continue
		}
		goroutines, megabytes := m.usage()
		t.Logf("after %d moves: %d goroutines, %d MB", i, goroutines, megabytes)
		if goroutines > mostGoroutines || megabytes > mostMegabytes {
			t.Fatal("that is too many")
		}
	}
	m.must(m.process.Signal(syscall.SIGTERM))
	m.must(studio.Wait()) // a race makes it fail too
	for _, problem := range m.load().Problems {
		if problem.Code == content.Syntax {
			t.Errorf("%v\n%s", problem, m.read(problem.File))
		}
	}
}

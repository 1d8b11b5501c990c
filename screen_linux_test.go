package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// asProgram makes the test binary run as the program itself.
const asProgram = "PLOTLOOM_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		go reportUsage()
		main()
	}
	os.Exit(m.Run())
}

// screen is a virtual display with a window manager, and a project folder.
type screen struct {
	*testing.T
	env       []string
	home, dir string
	latest    *os.Process // the one started last
}

func withoutDisplay(t *testing.T) *screen {
	home := t.TempDir()
	return &screen{
		t, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LANG=C.UTF-8", asProgram + "=1"}, home,
		t.TempDir(), nil,
	}
}

func newScreen(t *testing.T) *screen {
	s := withoutDisplay(t)
	// Or it drops its clients whenever the first has left.
	server := s.command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
	announced, err := server.StdoutPipe()
	s.must(err)
	s.start(server)
	number, err := bufio.NewReader(announced).ReadString('\n')
	s.must(err)
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	ready := filepath.Join(t.TempDir(), "ready")
	s.start(s.command("openbox", "--startup", "touch '"+ready+"'"))
	s.until("the window manager", func() bool { // which can miss a window that opens as it starts
		_, err := os.Stat(ready)
		return err == nil
	})
	return s
}

func (s *screen) must(err error) {
	s.Helper()
	if errors.Is(err, exec.ErrNotFound) {
		s.Fatalf("%v; make test installs it", err)
	} else if err != nil {
		s.Fatal(err)
	}
}

func (s *screen) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = s.env
	return command
}

func (s *screen) program(args ...string) *exec.Cmd {
	self, err := os.Executable()
	s.must(err)
	command := s.command(self, args...)
	command.Dir = s.dir
	return command
}

func (s *screen) start(command *exec.Cmd) {
	var complaints bytes.Buffer
	if command.Stderr == nil {
		command.Stderr = &complaints
	}
	s.must(command.Start())
	s.latest = command.Process
	s.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		if s.Failed() && complaints.Len() > 0 {
			s.Logf("%s said:\n%s", command.Args[0], &complaints)
		}
	})
}

func (s *screen) xdotool(args ...string) string {
	output, _ := s.command("xdotool", args...).Output() // a search that finds nothing fails
	return strings.TrimSpace(string(output))
}

// until waits for something to hold. The deadline only keeps a failure from hanging.
func (s *screen) until(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("waited in vain for %s", what)
		}
	}
}

// pause waits for the program to finish work that nothing outside the window shows,
// by its using no more processor time.
func (s *screen) pause() {
	const quietFor, idleTicks = 700 * time.Millisecond, 5
	used := func() int {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.latest.Pid))
		s.must(err)
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')'):]))
		return orFail(strconv.Atoi(fields[12]))(s.T) + orFail(strconv.Atoi(fields[13]))(s.T)
	}
	s.until("the program to rest", func() bool {
		before := used()
		time.Sleep(quietFor)
		return used()-before <= idleTicks
	})
}

// window waits for the studio to have a title, and gives it the keys.
func (s *screen) window(title string) (id string) {
	s.Helper()
	s.until("the window “"+title+"”", func() bool {
		id = s.xdotool("search", "--onlyvisible", "--name", "^"+title+".*Plotloom$")
		s.xdotool("windowactivate", id)
		return id != "" && s.xdotool("getwindowfocus") == id
	})
	return id
}

func (s *screen) keys(keys ...string) {
	s.xdotool(append([]string{"key", "--delay", "60"}, keys...)...)
}

// types sends text as keys, and each line break as Enter.
func (s *screen) types(text string) {
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			s.keys("Return")
		}
		s.xdotool("type", "--delay", "10", "--", line)
	}
}

func (s *screen) goTo(name string) {
	s.keys("ctrl+p")
	s.types(name + "\n")
}

func (s *screen) write(name, text string) {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
}

func (s *screen) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(data)
}

func (s *screen) untilFile(name, want string) {
	s.Helper()
	s.Cleanup(func() {
		if s.Failed() {
			s.Logf("%s is:\n%s", name, s.read(name))
		}
	})
	s.until(name+" to be as typed", func() bool { return s.read(name) == want })
}

//go:build unix

package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// The input stays open throughout, so this also shows that each pause is flushed.
func TestAPlayThatIsCutOffStillSaves(t *testing.T) {
	const haggle = `{"type": "choice", "index": 0}`
	signal := func(s os.Signal) func(*os.Process, io.Writer, io.Closer) error {
		return func(play *os.Process, _ io.Writer, _ io.Closer) error { return play.Signal(s) }
	}
	for name, cutOff := range map[string]func(play *os.Process, in io.Writer, out io.Closer) error{
		"Ctrl+C": signal(os.Interrupt), "closed terminal": signal(syscall.SIGHUP),
		"terminated": signal(syscall.SIGTERM),
		"reader gone": func(_ *os.Process, in io.Writer, out io.Closer) error {
			closeErr := out.Close()
			_, err := fmt.Fprintln(in, haggle) // refused at an ask, so it prints an error
			return errors.Join(closeErr, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.journal.json")
			play := exec.CommandContext(t.Context(), "plotloom", "play", ferryPath, "--json", "--save", path)
			in, inErr := play.StdinPipe()
			out, outErr := play.StdoutPipe()
			if err := errors.Join(inErr, outErr, play.Start()); err != nil {
				t.Fatal(err)
			}
			outputs := bufio.NewScanner(out)
			outputs.Scan() // the line
			outputs.Scan() // the choices
			fmt.Fprintln(in, haggle)
			outputs.Scan() // the ask
			if err := cutOff(play.Process, in, out); err != nil {
				t.Fatal(err)
			}
			exit := play.Wait()
			if journal, _, err := readJournal(path); err != nil || len(journal.Events) != 2 {
				t.Errorf("saved %+v, %v; the play ended with %v", journal, err, exit)
			}
		})
	}
}

package spell

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/plotloom/plotloom/editor/subprocess"
)

// Hunspell checks words in one language. Its methods wait for the program, and are safe to call from any goroutine.
type Hunspell struct {
	life         context.Context
	dictionaries string // for the -d option

	mu   sync.Mutex
	pipe *pipe // nil until it is needed, and after a failure
}

// NewHunspell finds the dictionaries of a language, which is a tag such as en or pt-BR. The error is for the user, and
// says what to install. Every process ends with ctx.
func NewHunspell(ctx context.Context, language string) (*Hunspell, error) {
	installed, err := installedDictionaries(ctx)
	if err != nil {
		return nil, err
	}
	names := dictionariesFor(language, installed)
	if names == nil {
		return nil, fmt.Errorf("spelling is not checked, since hunspell has no dictionary for “%s”. "+
			"Install one, or change the project's language", language)
	}
	return &Hunspell{life: ctx, dictionaries: strings.Join(names, ",")}, nil
}

func (h *Hunspell) command(ctx context.Context, mode string) *exec.Cmd {
	return subprocess.Command(ctx, "hunspell", mode, "-i", "utf-8", "-d", h.dictionaries)
}

// Misspelt gives those of some words that no dictionary has.
func (h *Hunspell) Misspelt(words []string) (map[string]bool, error) {
	// The pipe works out suggestions for each wrong word. For a few words, that is still quicker than a new process.
	const maxForPipe = 4
	if len(words) > maxForPipe {
		return h.list(words)
	}
	wrong := map[string]bool{}
	for _, word := range words {
		found, err := h.ask(word)
		if err != nil {
			return nil, err
		} else if found.isWrong {
			wrong[word] = true
		}
	}
	return wrong, nil
}

func (h *Hunspell) list(words []string) (map[string]bool, error) {
	run := h.command(h.life, "-L") // prints the lines that have a wrong word
	run.Stdin = strings.NewReader(strings.Join(words, "\n") + "\n")
	out, err := run.Output()
	if err != nil {
		return nil, failure(err)
	}
	wrong := map[string]bool{}
	for word := range strings.FieldsSeq(string(out)) {
		wrong[word] = true
	}
	return wrong, nil
}

// Suggest gives what a word may have been meant to be, the likeliest first. The word is as written, tags and all.
func (h *Hunspell) Suggest(written string) ([]string, error) {
	word := normalize(written)
	if start, end := nextWord(word, 0); word == "" || end-start != len(word) || len(word) > maxWordBytes {
		return nil, nil // anything but one word would put the pipe's answers out of step
	}
	found, err := h.ask(word)
	// Swapped letters are the commonest slip, but hunspell lists them late for a word with a capital.
	if i := slices.IndexFunc(found.suggestions, func(other string) bool { return IsSwap(word, other) }); i > 0 {
		swap := found.suggestions[i]
		found.suggestions = slices.Insert(slices.Delete(found.suggestions, i, i+1), 0, swap)
	}
	if strings.Contains(written, "’") {
		for i, suggestion := range found.suggestions {
			found.suggestions[i] = strings.ReplaceAll(suggestion, "'", "’")
		}
	}
	return found.suggestions, err
}

func failure(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return fmt.Errorf("hunspell failed: %s", strings.TrimSpace(string(exit.Stderr)))
	}
	return fmt.Errorf("hunspell failed: %w", err)
}

// pipe is a running “hunspell -a”.
type pipe struct {
	in   io.Writer
	out  *bufio.Scanner
	stop context.CancelFunc
}

type answer struct {
	isWrong     bool
	suggestions []string
}

func (h *Hunspell) ask(word string) (answer, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pipe == nil {
		started, err := h.startPipe()
		if err != nil {
			return answer{}, failure(err)
		}
		h.pipe = started
	}
	found, err := h.pipe.ask(word)
	if err != nil {
		h.pipe.stop()
		h.pipe = nil
		return answer{}, failure(err)
	}
	return found, nil
}

func (h *Hunspell) startPipe() (*pipe, error) {
	ctx, stop := context.WithCancel(h.life)
	run := h.command(ctx, "-a")
	in, inErr := run.StdinPipe()
	out, outErr := run.StdoutPipe()
	if err := errors.Join(inErr, outErr, run.Start()); err != nil {
		stop()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = run.Wait() }) // it was killed, so its status says nothing
	return &pipe{in, bufio.NewScanner(out), stop}, nil
}

// ask reads up to the empty line that ends an answer. A wrong word has “& word count offset: a, b” or “# word offset”.
func (p *pipe) ask(word string) (found answer, err error) {
	const patience = 5 * time.Second
	defer time.AfterFunc(patience, p.stop).Stop()
	if _, err := fmt.Fprintf(p.in, "^%s\n", word); err != nil { // with the caret, no word is taken for a command
		return answer{}, err
	}
	for p.out.Scan() {
		switch line := p.out.Text(); {
		case line == "":
			return found, nil
		case line[0] == '&':
			_, list, _ := strings.Cut(line, ": ")
			found = answer{true, strings.Split(list, ", ")}
		case line[0] == '#':
			found.isWrong = true
		}
	}
	return answer{}, errors.New("it stopped without an answer")
}

// IsSwap reports whether two words have the same letters, in any case and any order.
func IsSwap(a, b string) bool {
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(strings.ToLower(word)))) }
	return slices.Equal(letters(a), letters(b))
}

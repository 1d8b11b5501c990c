package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/journalfile"
	"github.com/plotloom/plotloom/internal/protocol"
)

type playOptions struct {
	from, resume, save, locale string
	seed                       *story.Seed
	noStart, keepState, force  bool
}

func (a *app) playCommand() *cobra.Command {
	var o playOptions
	command := &cobra.Command{
		Use: "play PATH", Short: "Play in the terminal, or for another engine with --json", Args: needs(0, "PATH"),
		Example: "  plotloom play game --from hub --seed 7\n" +
			"  plotloom play game --save bug.journal.json\n" +
			"  plotloom play game --resume bug.journal.json --json",
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case o.keepState && o.resume == "":
				return usageError(command, errors.New("--keep-state needs --resume"))
			case o.noStart && o.from != "":
				return usageError(command, errors.New("--from and --no-start rule each other out"))
			case o.save == "" && command.Flags().Changed("save"):
				return usageError(command, errors.New("--save needs the name of a file"))
			}
			return a.play(command.Context(), args[0], o)
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.from, "from", "", "start at the sequence `SEQ`")
	flags.Func("seed", "fix the dice with the number `N`", func(text string) error {
		seed, err := story.ParseSeed(text)
		o.seed = &seed
		return err
	})
	flags.BoolVar(&o.noStart, "no-start", false, "wait for a start, so that the state can be set first")
	flags.StringVar(&o.resume, "resume", "", "go on from the end of `JOURNAL`")
	flags.BoolVar(&o.keepState, "keep-state", false,
		"with --resume, load the journal's checkpoint by names, and do not replay it")
	flags.StringVar(&o.save, "save", "", "record the play in `JOURNAL`")
	flags.StringVar(&o.locale, "locale", "", "show the translations in locales/`L`.csv")
	flags.BoolVar(&o.force, "force", false, "let --save replace a file")
	return command
}

// player is one way to play: by protocol or by hand.
type player interface {
	// begin shows what the play stands on, and runs it to its pause.
	begin()
	// input takes one line, and gives false to end the play.
	input(line string) bool
	// end is called when the input runs out.
	end()
	session() *session.Session
}

func (a *app) play(ctx context.Context, path string, o playOptions) error {
	replace := o.force || editor.SameFile(o.save, o.resume)
	if o.save != "" {
		if err := checkTarget(o.save, replace); err != nil {
			return err
		}
	}
	program, err := a.compile(path)
	if err != nil {
		return err
	}
	program, err = a.inLocale(program, o.locale)
	if err != nil {
		return err
	}
	played, resumed, err := a.openSession(program, o)
	if err != nil {
		return err
	}
	if err := start(played, o); err != nil {
		return err
	}
	var p player = &terminalPlayer{app: a, played: played}
	if a.json {
		p = &protocolPlayer{app: a, Play: protocol.Play{Session: played}}
	}
	// Ctrl+C, a closed terminal and a reader that has gone all end the input, and so still save.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) }) // a second Ctrl+C ends a play whose reader is stuck
	err = a.feed(ctx, p)
	if o.save != "" {
		err = errors.Join(err, a.save(p.session().Journal(), resumed, o.save, replace))
	}
	return err
}

// openSession gives a fresh session, or a restored one and its journal.
func (a *app) openSession(program *story.Program, o playOptions) (*session.Session, *session.Journal, error) {
	if o.resume == "" {
		if o.seed == nil {
			o.seed = new(story.RandomSeed())
		}
		return session.New(program, *o.seed), nil, nil
	}
	journal, _, err := readJournal(o.resume)
	if err != nil {
		return nil, nil, err
	}
	if o.seed != nil && *o.seed != journal.Seed {
		return nil, nil, fmt.Errorf("%s was played with the seed %s, which --seed cannot change",
			o.resume, journal.Seed)
	}
	restore := session.Restore
	if o.keepState {
		restore = session.RestoreByNames
	}
	restored, err := restore(program, journal)
	if err != nil {
		return nil, nil, fault{fmt.Errorf("%s: %w", o.resume, err)}
	}
	return restored.Session, journal, a.reportRestore(o.resume, restored, journal)
}

func (a *app) reportRestore(path string, restored *session.Restored, journal *session.Journal) error {
	changed := restored.Changed != nil && !restored.Changed.IsEmpty()
	if restored.Mismatch != nil || changed || len(restored.Warnings)+len(restored.Lost) > 0 {
		a.messages.line(strong.f("Resuming %s:", path))
		a.messages.result(restored.Session.Story().Program(), restored.Result, journal)
		a.messages.stateChange(restored.Changed)
		for _, lost := range restored.Lost {
			a.messages.line(caution.of("  " + lost))
		}
		_ = a.messages.Flush()
	}
	if restored.Reached(journal) {
		return nil
	}
	advice := ""
	if journal.HasCheckpoint() {
		advice = "; add --keep-state to go on from the state that it ended in"
	}
	return fault{fmt.Errorf("%s %s at event %d%s", path, restored.Outcome, restored.AtEvent+1, advice)}
}

// start begins the first chain, unless the play has begun or is to wait.
func start(played *session.Session, o playOptions) error {
	project, status := played.Story().Program().Project(), played.Story().Status()
	switch {
	case o.from != "" && project.Sequence(o.from) == nil:
		return notFound("sequence", o.from, project.Sequences, sequenceName)
	case o.from != "" && status.InChain():
		return played.Goto(o.from)
	case o.from != "" || status == story.Idle && !o.noStart && len(project.Sequences) > 0:
		return played.Start(o.from)
	}
	return nil
}

// feed gives the player each line of input, and flushes at each pause.
func (a *app) feed(ctx context.Context, p player) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines, ended := readLines(ctx, a.in)
	p.begin()
	for a.out.Flush() == nil {
		select {
		case line := <-lines:
			if !p.input(line) {
				return nil
			}
		case err := <-ended:
			p.end()
			return err
		case <-ctx.Done():
			p.end()
			return nil
		}
	}
	return nil
}

// readLines reads in the background, since a read cannot be interrupted.
// After the last line it gives its error, or nil.
func readLines(ctx context.Context, in io.Reader) (<-chan string, <-chan error) {
	lines, ended := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, journalfile.MaxBytes)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		if err := scanner.Err(); err != nil {
			ended <- cannot("read", "the input", err)
		}
		close(ended)
	}()
	return lines, ended
}

func (a *app) save(journal, resumed *session.Journal, path string, replace bool) error {
	if resumed != nil && resumed.Transcript != nil {
		if reflect.DeepEqual(journal.Events, resumed.Events) {
			journal.Transcript = resumed.Transcript
		} else {
			a.tell(caution.f(
				"The play has gone on from the approved transcript, so %s has none. "+
					"Approve it with replay --approve.", path))
		}
	}
	if journal.Truncated {
		a.tell(caution.f(
			"The play passed the cap of %d events. The journal resumes where it ended, but replays only up to the cap.",
			session.MaxEvents))
	}
	if err := editor.WriteFile(path, journal.Bytes(), replace); err != nil {
		return err
	}
	if !a.json {
		a.tell(plain.f("Saved %s in %s.", count(len(journal.Events), "event"), path))
	}
	return nil
}

// show gives each output up to the next pause, after the one that the play stands on if again is set.
func show(played *session.Session, again bool, each func(story.Output)) {
	if current, ok := played.Story().Current(); again && ok {
		each(current)
	}
	for output := range played.Outputs() {
		each(output)
	}
}

// warn passes on the warnings of an event.
func (a *app) warn(warnings []session.Warning) {
	for _, warning := range warnings {
		a.tell(plain.of(warning.Message), caution.f(" [warning: %s]", warning.Code))
	}
}

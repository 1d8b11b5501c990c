package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/blame"
	"github.com/plotloom/plotloom/internal/suite"
)

type replayOptions struct {
	to                     *int
	strict, approve, force bool
	bisect, keepState      bool
	junit                  string
}

func (a *app) replayCommand() *cobra.Command {
	var o replayOptions
	command := &cobra.Command{
		Use: "replay PATH JOURNAL...", Short: "Run recorded plays against the content as it is now",
		Args: needs(math.MaxInt, "PATH", "JOURNAL"),
		Long: "Run recorded plays against the content as it is now.\n\n" +
			"Each JOURNAL is a file, or a folder to search for *" + editor.JournalSuffix + ".",
		Example: "  plotloom replay game bug.journal.json --to 3\n" +
			"  plotloom replay game game/journals --approve\n" +
			"  plotloom replay game game/journals --junit report.xml\n" +
			"  plotloom replay game game/journals --bisect\n" +
			"  plotloom replay game saves --keep-state",
		RunE: func(command *cobra.Command, args []string) error {
			if o.approve && o.to != nil {
				return usageError(command, errors.New("--approve needs the whole journal, so it cannot go with --to"))
			}
			if o.keepState && (o.approve || o.strict || o.bisect || o.to != nil) {
				return usageError(command, errors.New(
					"--keep-state replays no events, so it cannot go with --approve, --bisect, --strict or --to"))
			}
			return a.replay(args[0], args[1:], o)
		},
	}
	flags := command.Flags()
	flags.Func("to", "stop at the pause after the first `N` events", func(text string) error {
		n, err := strconv.Atoi(text)
		o.to = &n
		if err != nil || n < 0 {
			return errors.New("it must be a count of events, from 0")
		}
		return nil
	})
	flags.BoolVar(&o.strict, "strict", false, "fail on a warning, or on a change in the state at the end")
	flags.BoolVar(&o.approve, "approve", false, "record in each journal what it now gives, as what it must give")
	flags.BoolVar(&o.bisect, "bisect", false, "name the git commit that broke each journal that fails")
	flags.BoolVar(&o.keepState, "keep-state", false, "load each save as a game would, and fail if it loses something")
	flags.StringVar(&o.junit, "junit", "", "write a JUnit report to `FILE`")
	flags.BoolVar(&o.force, "force", false, "let --junit replace a file that is not a report")
	return command
}

func (a *app) replay(path string, args []string, o replayOptions) error {
	if o.junit != "" {
		if err := checkTarget(o.junit, o.force || isReport(o.junit)); err != nil {
			return err
		}
	}
	paths, err := findJournals(args)
	if err != nil {
		return err
	}
	if o.bisect {
		_, err = editor.Commits(context.Background(), path, 1)
		if err != nil {
			return fmt.Errorf("--bisect cannot read the history of %s: %w", path, err)
		}
	}
	report := junitSuite{Name: path}
	first := make(chan *replayCase, 1)
	go func() { first <- a.readCase(paths[0], o) }() // while the project loads
	program, err := a.compile(path)
	switch exitCode(err) {
	case exitFine:
		run := replayRun{app: a, project: path, options: o, paths: paths, suite: suite.New(program), junit: &report}
		if o.keepState {
			err = run.saves(<-first)
		} else {
			err = run.all(<-first)
		}
	case exitFault:
		// A report from an earlier run must not stand for this one.
		report.add(junitCase{Name: path, Error: &junitFault{Type: "content", Message: err.Error()}})
	default:
		return err
	}
	if o.junit != "" {
		if err := report.write(o.junit); err != nil {
			return err
		}
	}
	return err
}

// replayRun is one call of replay.
type replayRun struct {
	*app
	project string
	options replayOptions
	paths   []string
	suite   *suite.Suite
	junit   *junitSuite

	text   replayText
	blamed map[suite.Cause]*blame.Verdict
	worst  error

	passed, unsettled int
}

func (r *replayRun) all(first *replayCase) error {
	total, alone := len(r.paths), len(r.paths) == 1
	if alone {
		total = unknownTotal
	}
	run := func(path string) *replayCase {
		if path == first.path {
			return r.runCase(r.suite, first, alone)
		}
		return r.runCase(r.suite, r.readCase(path, r.options), false)
	}
	r.text = replayText{
		out: r.out, paths: r.paths, told: map[finding]bool{}, details: map[finding]string{},
		diverged: map[int]divergence{},
	}
	r.blamed = map[suite.Cause]*blame.Verdict{}
	bar := r.startProgress("Replaying", total)
	// The search for stuck players, and that for commits, each take about as long for many journals as for one.
	const bytesPerBatch = 8 << 20
	var batch []*replayCase
	size := 0
	for pending := range inOrder(r.paths, run) {
		t := <-pending
		batch, size = append(batch, t), size+len(t.data)
		if size >= bytesPerBatch || len(batch) == r.suite.BatchSize() {
			r.finish(batch, bar)
			batch, size = nil, 0
		}
	}
	r.finish(batch, bar)
	bar.stop()
	r.text.printGroups(r.suite.Program())
	if r.text.onlyStrict > 0 {
		r.out.line()
		r.out.line(plain.f("--strict alone fails %s, for warnings or for another state at the end. Mending keeps "+
			"the state that was recorded, and --approve without --strict records the new one.",
			count(r.text.onlyStrict, "journal")))
	}
	if r.options.bisect && len(r.blamed) == 0 && !r.json {
		r.out.line(plain.of("--bisect has nothing to look for: no journal diverges, aborts or differs."))
	}
	if !r.json {
		r.out.unsettled(r.unsettled)
	}
	if !r.json && !alone {
		r.tell(strong.f("%d of %s passed.", r.passed, count(len(r.paths), "journal")))
	}
	return r.worst
}

// finish marks the stuck players among some cases that have run, and reports each case.
func (r *replayRun) finish(batch []*replayCase, bar *progress) {
	played := slices.DeleteFunc(slices.Clone(batch), func(t *replayCase) bool { return t.Play == nil })
	r.suite.MarkStuck(context.Background(), mapped(played, func(t *replayCase) *suite.Play { return t.Play }))
	if r.options.bisect {
		r.bisect(played)
	}
	for _, t := range batch {
		r.noteVerdict(t.verdict())
		if t.Play != nil && t.Unsettled {
			r.unsettled++
		}
		if r.options.junit != "" {
			r.junit.add(t.junitCase())
		}
		bar.step(func() { r.printCase(t) })
	}
}

func (r *replayRun) noteVerdict(err error) {
	if err == nil {
		r.passed++
	} else if exitCode(err) > exitCode(r.worst) {
		r.worst = err
	}
}

func (r *replayRun) printCase(t *replayCase) {
	if r.json {
		_ = r.out.encode(t.json()) // only writing can fail, and the last flush tells
	} else {
		r.text.add(t)
	}
	if t.err != nil {
		r.printError(t.err)
	}
	if r.out.terminal {
		_ = r.out.Flush()
	}
}

// inOrder works on the items in parallel, and gives each result in its item's turn.
// It runs only a little ahead of the reader, so that finished results do not pile up.
func inOrder[T, R any](items []T, work func(T) R) <-chan chan R {
	results := make(chan chan R, runtime.GOMAXPROCS(0))
	go func() {
		defer close(results)
		for _, item := range items {
			result := make(chan R, 1)
			results <- result
			go func() { result <- work(item) }()
		}
	}()
	return results
}

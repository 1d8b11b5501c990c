package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
)

var errInterrupted = errors.New("interrupted, and nothing was changed")

// refusedEdit is the error for a project that could be read, but not edited as asked.
type refusedEdit struct{ error }

func (r refusedEdit) Unwrap() error { return r.error }

// stage reads a project and makes one edit in memory.
func (a *app) stage(doing, path string, opFor func(editor.State) edit.Op) (editor.Transaction, error) {
	defer a.startProgress(doing, unknownTotal).stop()
	transaction, err := editor.Begin(path)
	if err != nil {
		return transaction, err
	}
	if err := transaction.Edit(opFor(transaction.State())); err != nil {
		return transaction, refusedEdit{err}
	}
	return transaction, nil
}

func (a *app) commit(transaction editor.Transaction) error {
	if transaction.Notice != "" {
		a.tell(caution.of(transaction.Notice))
	}
	defer a.startProgress("Saving", unknownTotal).stop()
	return whileWriting(transaction.Commit)
}

// whileWriting turns Ctrl+C into the end of a context, so that write can clean up.
// Before that, nothing is written, and a signal may end the program on the spot.
func whileWriting(write func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err := write(ctx)
	if ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		return errInterrupted
	}
	return err
}

package session

import (
	"bytes"
	"fmt"
)

// The limits of a journal file.
const (
	// MaxJournalBytes bounds the file's size together with the memory that its objects and items take.
	MaxJournalBytes   = 256 << 20
	MaxJournalNesting = 10_000 // lists and objects inside one another
)

// ErrJournalTooLarge is the error for a journal past [MaxJournalBytes].
var ErrJournalTooLarge = fmt.Errorf("the journal is past the limit of %d MB, as a file or once it is read", MaxJournalBytes>>20)

const bytesPerObject, bytesPerItem = 128, 16

// sizeOnceRead estimates what JSON costs to read. Two bytes of it can stand for a whole event.
func sizeOnceRead(text []byte) int {
	return len(text) + bytesPerObject*bytes.Count(text, []byte("{")) + bytesPerItem*bytes.Count(text, []byte(","))
}

// Size estimates the memory that an output takes, so that a transcript can be bounded.
func (o *Output) Size() int {
	size := bytesPerObject*(1+len(o.Options)+len(o.Locked)) + bytesPerItem*len(o.Tags) + len(o.Args)
	if o.Text != nil {
		size += len(*o.Text)
	}
	for _, options := range [...][]Option{o.Options, o.Locked} {
		for i := range options {
			size += len(options[i].Text)
		}
	}
	return size
}

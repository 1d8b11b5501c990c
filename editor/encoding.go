package editor

import (
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/engine/content/source"
)

// mark is a file's byte order mark, which also says its encoding. Without one, a file is UTF-8.
type mark string

const (
	markUTF8    mark = "\xef\xbb\xbf"
	markUTF16LE mark = "\xff\xfe"
	markUTF16BE mark = "\xfe\xff"
)

func markOf(data string) mark {
	for _, m := range []mark{markUTF8, markUTF16LE, markUTF16BE} {
		if strings.HasPrefix(data, string(m)) {
			return m
		}
	}
	return ""
}

// encode gives the bytes of a file that has this mark and that text.
func (m mark) encode(text merge.Text) merge.Text {
	if !text.Exists {
		return text
	}
	if m == markUTF16LE || m == markUTF16BE {
		order := unicode.LittleEndian
		if m == markUTF16BE {
			order = unicode.BigEndian
		}
		text.Body, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text.Body) // it can write every character
	}
	return merge.Of(string(m) + text.Body)
}

// parseText gives nil for a file that is not there.
func parseText(name string, text merge.Text) *source.File {
	if !text.Exists {
		return nil
	}
	return source.Parse(name, []byte(markUTF8.encode(text).Body)) // with a mark, no start of the text is taken for one
}

func textOf(parsed *source.File) merge.Text {
	if parsed == nil {
		return merge.Text{}
	}
	return merge.Of(parsed.Latest().Text)
}

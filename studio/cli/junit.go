package cli

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/internal/suite"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Seconds string      `xml:"time,attr,omitempty"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (s *junitSuite) add(c junitCase) {
	c.Class = s.Name
	s.Cases = append(s.Cases, c)
	s.Tests++
	if c.Failure != nil {
		s.Failures++
	}
	if c.Error != nil {
		s.Errors++
	}
}

func (s *junitSuite) write(path string) error {
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name    `xml:"testsuites"`
		Suite   *junitSuite `xml:"testsuite"`
	}{Suite: s}, "", "  ")
	if err != nil {
		return err
	}
	return editor.WriteFile(path, slices.Concat([]byte(xml.Header), data, []byte("\n")), true)
}

// isReport tells an earlier report from a file that --junit was given by mistake, such as a journal.
func isReport(path string) bool {
	if strings.EqualFold(filepath.Ext(path), ".xml") {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, err := editor.ReadUpTo(path, 1024)
	return err == nil &&
		(len(start) == 0 || bytes.HasPrefix(start, []byte("<")) && bytes.Contains(start, []byte("<testsuite")))
}

func (t *replayCase) junitCase() junitCase {
	c := junitCase{Name: filepath.ToSlash(t.path), Seconds: strconv.FormatFloat(t.took.Seconds(), 'f', 3, 64)}
	if t.err != nil {
		c.Failure = &junitFault{Type: string(suite.BadJournal), Message: t.err.Error()}
		return c
	}
	text := new(printer).capture(func(p *printer) {
		p.caseLine(t, "")
		p.caseDetails(t)
		p.casePause(t)
	})
	if code, summary := t.failure(); code != "" {
		c.Failure = &junitFault{Type: code, Message: summary, Text: text}
	} else {
		c.Output = text
	}
	return c
}

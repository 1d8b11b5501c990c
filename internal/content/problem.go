package content

import (
	"fmt"

	"github.com/plotloom/plotloom/internal/source"
)

// Code names a kind of problem.
type Code string

// The errors.
const (
	Syntax          Code = "syntax"
	UnknownField    Code = "unknown-field"
	DuplicateName   Code = "duplicate-name"
	BadValue        Code = "bad-value"
	BadExpression   Code = "bad-expression"
	UnknownName     Code = "unknown-name"
	MissingSequence Code = "missing-sequence"
	NoStart         Code = "no-start"
	Limit           Code = "limit"
	Misspelling     Code = "misspelling" // only where spelling is checked
)

// The warnings.
const (
	DeadStep        Code = "dead-step"
	SuspiciousRule  Code = "suspicious-rule"
	Ungrantable     Code = "ungrantable"
	UnreachableNode Code = "unreachable-node"
	GrantsNothing   Code = "grants-nothing"
	NeverGranted    Code = "never-granted"
	UnusedSequence  Code = "unused-sequence"
	UnusedParam     Code = "unused-param"
	CutText         Code = "cut-text"
	Misread         Code = "misread"

	StaleTranslation Code = "stale-translation"
)

// Severity says how much a problem matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Severity gives the severity of every problem with this code.
func (c Code) Severity() Severity {
	switch c {
	case DeadStep, SuspiciousRule, Ungrantable, UnreachableNode, GrantsNothing, NeverGranted, UnusedSequence, CutText,
		Misread, StaleTranslation, UnusedParam:
		return Warning
	}
	return Error
}

// Problem is something wrong with the content, in a writer's words.
type Problem struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	File     string   `json:"file"`
	Line     int      `json:"line"`   // from 1
	Column   int      `json:"column"` // from 1, in characters
	Message  string   `json:"message"`
	// Sequence, Node and Key name what the problem is in or about, if anything.
	Sequence string `json:"sequence,omitempty"`
	Node     string `json:"node,omitempty"`
	Key      string `json:"key,omitempty"`
	// Suggestion is the nearest name to a misspelt one.
	Suggestion string `json:"suggestion,omitempty"`
	// Related is the other place that the problem is about, such as the first of two definitions.
	Related *Location `json:"related,omitempty"`

	// Quoting is the edit that adds the missing quotes, if that is the problem. Otherwise it is zero.
	Quoting source.Splice `json:"-"`
	// Missing is the name that nothing defines, if that is the problem.
	Missing Name `json:"-"`

	Place Place `json:"-"`
	Step  *Step `json:"-"` // the innermost step or option that it is in, or nil
}

// Location is a place as people count it.
type Location struct {
	File  string `json:"file"`
	Line  int    `json:"line"` // from 1
	Place Place  `json:"-"`
}

// BlocksPlay reports whether the problem keeps a play from starting.
func (p Problem) BlocksPlay() bool {
	return p.Severity == Error && p.Code != MissingSequence && !IsLocale(p.File)
}

func (p Problem) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

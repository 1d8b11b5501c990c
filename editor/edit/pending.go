package edit

import (
	"errors"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

func pending(*content.Project) (Change, error) {
	return Change{}, errors.New("This edit is not available yet.")
}

var ErrChanged = errors.New("The file has changed.")

// ErrInAlias: errors.AsType[*ErrInAlias](err); Op expands the alias and then makes the edit.
type ErrInAlias struct{ Op Op }

func (*ErrInAlias) Error() string { return "This is inside an alias." }

type Value struct{ set bool }
type Field struct {
	Name  string
	Value Value
}
type Position struct {
	Sequence string
	Parent   *content.Step
	Else     bool
	After    *content.Step
	AtEnd    bool
}
type Query struct {
	Text                 string
	MatchCase, WholeWord bool
}
type Match struct {
	Place      content.Place
	Step       *content.Step
	Field      string
	Text       string
	Start, End int
}
type Fix struct {
	Label string
	Op    Op
}

func Then(label string, ops ...Op) Op                                          { return pending }
func Text(string) Value                                                        { return Value{true} }
func Bool(bool) Value                                                          { return Value{true} }
func Of(expr.Value) Value                                                      { return Value{true} }
func List(...Value) Value                                                      { return Value{true} }
func Map(...Field) Value                                                       { return Value{true} }
func Parse(yamlText string) (Value, error)                                     { return Value{true}, nil }
func Locate(p *content.Project, old *content.Step) *content.Step               { return old }
func StepAt(p *content.Project, place content.Place) *content.Step             { return nil }
func Insert(Position, ...Value) Op                                             { return pending }
func Update(*content.Step, ...Field) Op                                        { return pending }
func SetVerb(step *content.Step, key string, argument Value, more ...Field) Op { return pending }
func Replace(*content.Step, Value) Op                                          { return pending }
func Delete(...*content.Step) Op                                               { return pending }
func Move(*content.Step, Position) Op                                          { return pending }
func Link(step *content.Step, elseArm bool, target string, call bool) Op       { return pending }
func CreateSequence(name, file, after string) Op                               { return pending }
func DuplicateSequences(names ...string) Op                                    { return pending }
func DeleteSequences(names ...string) Op                                       { return pending }
func MoveSequences(file string, names ...string) Op                            { return pending }
func CopySequences(p *content.Project, names ...string) string                 { return "" }
func PasteSequences(text, file string) Op                                      { return pending }
func FreeName(p *content.Project, kind content.NameKind, base string) string   { return base }
func CreateFile(name string) Op                                                { return pending }
func DeleteFile(name string) Op                                                { return pending }
func RenameFile(old, name string) Op                                           { return pending }
func Declare(content.Name, Value) Op                                           { return pending }
func Define(content.Name, ...Field) Op                                         { return pending }
func Undeclare(content.Name) Op                                                { return pending }
func SetHeader(...Field) Op                                                    { return pending }
func CreateTree(name, file string, fields ...Field) Op                         { return pending }
func DefineTree(name string, fields ...Field) Op                               { return pending }
func DeleteTree(name string) Op                                                { return pending }
func CreateNode(tree, id, after string, fields ...Field) Op                    { return pending }
func Rename(old content.Name, name string, remember bool) Op                   { return pending }
func Search(*content.Project, Query) []Match                                   { return nil }
func ReplaceMatches(query Query, with string, only ...Match) Op                { return pending }
func Retype(name string, before *source.File, text string) Op                  { return pending }
func Fixes(*content.Project, content.Problem) []Fix                            { return nil }

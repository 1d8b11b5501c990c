package form

import (
	"errors"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/workbench"
)

// NewName is the name that something new is given.
type NewName struct {
	Text string
	// Why explains a name that the user would not expect from what they typed. It is otherwise "".
	Why string
}

// Tell shows why the name was given, if that needs saying.
func (n NewName) Tell(bench *workbench.Workbench) {
	if n.Why != "" {
		bench.ShowMessage(n.Why)
	}
}

// NameFor gives a name as it was typed, unless the project already mentions it in another spelling.
func NameFor(project *content.Project, kind content.NameKind, typed string) NewName {
	_, exists := project.PlaceOf(content.Name{Kind: kind, Text: typed})
	if name, found := edit.MentionedAs(project, kind, typed); found && name != typed && !exists {
		return mentioned(name)
	}
	return NewName{Text: typed}
}

func mentioned(name string) NewName {
	return NewName{name, "It is named “" + name + "”, as the project already mentions it."}
}

// IDFor gives the id of a new node or character with a title: the one that the project mentions, or else a free one.
func IDFor(project *content.Project, kind content.NameKind, title string) NewName {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !expr.IsNameRune(r) })
	plain := strings.Join(words, "_")
	if !expr.IsName(plain) || content.IsStepWord(plain) {
		plain = "_" + plain
	}
	if id, found := edit.MentionedAs(project, kind, plain); found {
		return mentioned(id)
	}
	if id := edit.FreeName(project, kind, plain); id != plain {
		return NewName{id, "Its id is “" + id + "”, since “" + plain + "” is taken."}
	}
	return NewName{Text: plain}
}

// NewCharacter gives the id of a character with a display name, and the edit that adds it.
func NewCharacter(project *content.Project, name string) (id NewName, op edit.Op) {
	id = IDFor(project, content.CharacterName, name)
	fields := edit.Map()
	if id.Text != name {
		fields = edit.Map(Optional("name", name))
	}
	return id, edit.Declare(content.Name{Kind: content.CharacterName, Text: id.Text}, fields)
}

var declareIntros = map[content.NameKind]string{
	content.CharacterName: "The name that players see. Start a line with it, and a colon, to give them that line.",
	content.VariableName:  "It starts as 0, unless a rule uses it as another type. Its form can change that.",
	content.StatName:      "A number that the effects of nodes change, such as damage. Its form sets its base.",
	content.ListName:      "Items in an order. Name them here, as in “moods: calm, tense”, or add them in its form.",
	content.KeyName:       "A fact that is held or not. A grant step also makes one, with no need to declare it.",
}

// AskDeclare asks for a new character, variable, list, stat or key, and then shows its form.
func AskDeclare(bench *workbench.Workbench, kind content.NameKind) {
	bench.AskName("New "+string(kind), declareIntros[kind], "", "Add", func(text string) error {
		if text == "" {
			return errors.New("type a name first")
		}
		name, op := declaring(bench.Content(), kind, text)
		err := bench.Try(workbench.Edit{Op: op})
		if err == nil {
			bench.Overlay.Close()
			bench.ShowName(content.Name{Kind: kind, Text: name.Text})
			name.Tell(bench)
		}
		return err
	})
}

// AskParam asks for a new param of a sequence.
func AskParam(bench *workbench.Workbench, sequence string) {
	const intro = "A variable that belongs to one call. Its default gives its type, as in price = 0, name = \"\" or " +
		"seen = []. A click on it in the header opens its form."
	bench.AskName("New param of “"+sequence+"”", intro, "", "Add", func(text string) error {
		word, start := text, ""
		if i := strings.IndexAny(text, ":="); i >= 0 {
			word, start = strings.TrimSpace(text[:i]), text[i+1:]
		}
		value, err := edit.Parse(start)
		if err != nil {
			return err
		}
		if !expr.IsName(word) {
			return errors.New("a name has only letters, digits and _, and does not start with a digit")
		}
		if value.IsZero() {
			value = edit.Of(edit.LikelyStart(bench.Content(), word))
		}
		return bench.Try(workbench.Edit{Op: edit.Declare(content.ParamOf(sequence, word), value)})
	})
}

func declaring(project *content.Project, kind content.NameKind, typed string) (NewName, edit.Op) {
	if kind == content.CharacterName {
		return NewCharacter(project, typed)
	}
	if kind == content.ListName {
		list, items, _ := strings.Cut(typed, ":")
		list = strings.TrimSpace(list)
		return NewName{Text: list}, edit.Then("", edit.Declare(content.Name{Kind: kind, Text: list}, edit.Value{}),
			addingItems(list, items))
	}
	name, value := NameFor(project, kind, typed), edit.Map()
	switch kind {
	case content.VariableName:
		value = edit.Of(edit.LikelyStart(project, name.Text))
	case content.StatName:
		value = edit.Of(expr.IntValue(0))
	}
	return name, edit.Declare(content.Name{Kind: kind, Text: name.Text}, value)
}

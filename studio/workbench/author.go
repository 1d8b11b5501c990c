package workbench

import (
	"cmp"
	"os/user"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/git"
)

const authorPreference = "author"

// Author gives the name that is put on new comments.
func (bench *Workbench) Author() string {
	if chosen := bench.ChosenAuthor(); chosen != "" {
		return chosen
	}
	return bench.DefaultAuthor()
}

// ChosenAuthor gives the name that the user has set for all projects, or "".
func (*Workbench) ChosenAuthor() string {
	return fyne.CurrentApp().Preferences().String(authorPreference)
}

// ChooseAuthor sets the user's name. An empty one goes back to the default.
func (*Workbench) ChooseAuthor(name string) {
	fyne.CurrentApp().Preferences().SetString(authorPreference, strings.TrimSpace(name))
}

// DefaultAuthor gives the user's name in git, or else on this computer. It asks git the first time only.
func (bench *Workbench) DefaultAuthor() string {
	if bench.defaultAuthor == nil {
		bench.defaultAuthor = new(cmp.Or(git.UserName(bench.Life, bench.Project.Dir()), accountName()))
	}
	return *bench.defaultAuthor
}

func accountName() string {
	account, err := user.Current()
	if err != nil {
		return ""
	}
	return cmp.Or(account.Name, account.Username)
}

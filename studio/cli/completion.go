package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/internal/content"
)

// offers is what the shell completes for a command's arguments, in order, and for its flags.
type offers struct {
	args    []cobra.CompletionFunc
	repeats bool // the last argument may be given many times
	flags   flagOffers
}

type flagOffers map[string]cobra.CompletionFunc

var (
	nothing       = cobra.NoFileCompletions
	anyFolder     = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	anyFile       = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	anyProject    = filesEnding("yaml", "yml", "json")
	anyJournal    = filesEnding(strings.TrimPrefix(editor.JournalSuffix, "."))
	anyTree       = fromProject(func(p *content.Project, _ []string) []string { return mapped(p.Trees, treeName) })
	anySequence   = namesOfKind(content.SequenceName)
	anyNode       = namesOfKind(content.NodeName)
	anyOfThatKind = fromProject(func(p *content.Project, args []string) []string {
		return namesIn(p, content.NameKind(args[1]))
	})
	anyLocale = fromProject(func(p *content.Project, _ []string) []string { return mapped(p.Locales, localeName) })
)

func offersOf(command string) offers {
	project := func(more ...cobra.CompletionFunc) []cobra.CompletionFunc {
		return append([]cobra.CompletionFunc{anyProject}, more...)
	}
	kinds := oneOf(mapped(renameKinds, func(kind content.NameKind) string { return string(kind) }))
	switch command {
	case "new":
		samples := oneOf(mapped(assets.Examples, sampleName))
		return offers{args: []cobra.CompletionFunc{anyFolder}, flags: flagOffers{"sample": samples}}
	case "play":
		return offers{args: project(), flags: flagOffers{
			"from": anySequence, "resume": anyJournal, "save": anyJournal, "locale": anyLocale, "seed": nothing,
		}}
	case "replay":
		return offers{
			args: project(anyJournal), repeats: true, flags: flagOffers{"junit": filesEnding("xml"), "to": nothing},
		}
	case "coverage", "mend":
		return offers{args: project(anyJournal), repeats: true}
	case "changes":
		return offers{args: project(), flags: flagOffers{"against": anyProject}}
	case "diff":
		return offers{args: project(anyJournal, anyJournal)}
	case "tree":
		return offers{args: project(anyTree), flags: flagOffers{
			"grant": listOf(namesOfKind(content.KeyName)), "take": listOf(anyNode), "why": anyNode,
		}}
	case "balance":
		return offers{args: project(anyTree), flags: flagOffers{
			"resource": namesOfKind(content.VariableName), "against": anyProject, "goal": anyNode,
			"best": namesOfKind(content.StatName), "turn": nothing, "budgets": nothing,
		}}
	case "fit":
		return offers{args: project(anyTree)}
	case "explore":
		return offers{args: project(), flags: flagOffers{
			"to": anySequence, "save": anyFolder, "time": nothing, "memory": nothing,
		}}
	case "render":
		return offers{
			args: project(), flags: flagOffers{"tree": anyTree, "output": filesEnding("svg", "png", "dot", "json")},
		}
	case "rename":
		return offers{args: project(kinds, anyOfThatKind)}
	case "strings":
		return offers{args: project(), flags: flagOffers{"locale": anyLocale}}
	case "import":
		return offers{
			args: []cobra.CompletionFunc{anyFile}, repeats: true,
			flags: flagOffers{"output": anyFolder, "tree": nothing},
		}
	case "export":
		return offers{args: project(), flags: flagOffers{"format": oneOf(exportFormats()), "tree": anyTree}}
	}
	return offers{args: project()}
}

func addCompletions(command *cobra.Command) {
	o := offersOf(command.Name())
	command.ValidArgsFunction = func(
		command *cobra.Command, args []string, typed string,
	) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(o.args) && !o.repeats {
			return nothing(command, args, typed)
		}
		return o.args[min(len(args), len(o.args)-1)](command, args, typed)
	}
	for flag, offer := range o.flags {
		_ = command.RegisterFlagCompletionFunc(flag, offer) // a test holds the names to the flags
	}
}

// completeFirstWord offers projects beside the commands.
// A shell can mix words only with other words, not with a filter for files.
func completeFirstWord(root *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nothing(root, args, typed)
	}
	if !slices.ContainsFunc(root.Commands(),
		func(c *cobra.Command) bool { return !c.Hidden && strings.HasPrefix(c.Name(), typed) }) {
		return anyProject(root, args, typed)
	}
	var projects []string
	entries, _ := os.ReadDir(".") // the commands are still offered
	for _, entry := range entries {
		if name := entry.Name(); typed != "" && strings.HasPrefix(name, typed) && editor.CanOpen(name) == nil {
			projects = append(projects, name)
		}
	}
	return oneOf(projects)(root, args, typed)
}

func filesEnding(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

// oneOf leaves out words that would not stay text: a tab or a line break is part of the protocol,
// and bash inserts the common start of several words unquoted.
func oneOf(words []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (fitting []string, _ cobra.ShellCompDirective) {
		for _, word := range words {
			if strings.HasPrefix(word, typed) && printable(word) == word && !strings.ContainsAny(word, "$`;&|<>()") {
				fitting = append(fitting, word)
			}
		}
		return fitting, cobra.ShellCompDirectiveNoFileComp
	}
}

// listOf completes the last item of a list with commas.
func listOf(offer cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		last := strings.LastIndexByte(typed, ',') + 1
		items, directive := offer(command, args, typed[last:])
		return mapped(items, func(item string) string { return typed[:last] + item }), directive
	}
}

// fromProject offers names from the project that is the first argument, broken or not.
func fromProject(names func(project *content.Project, args []string) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			if project, err := editor.Load(args[0]); err == nil {
				return oneOf(names(project, args))(command, args, typed)
			}
		}
		return nothing(command, args, typed)
	}
}

func namesOfKind(kind content.NameKind) cobra.CompletionFunc {
	return fromProject(func(p *content.Project, _ []string) []string { return namesIn(p, kind) })
}

func namesIn(p *content.Project, kind content.NameKind) []string {
	return mapped(complete.Names(p, kind), func(c complete.Candidate) string { return c.Name })
}

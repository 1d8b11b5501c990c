package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

func (a *app) load(path string) (*content.Project, error) {
	if files := editor.Unfinished(path); files != nil {
		a.tell(caution.f("A program was killed while it saved %s, so only some of them have its change. "+
			"Open the project in the studio to put that right.", editor.ListNames(files)))
	}
	defer a.startProgress("Loading", unknownTotal).stop()
	return editor.Load(path)
}

// compile loads a project to run it, or prints the errors that keep it from running.
func (a *app) compile(path string) (*story.Program, error) {
	project, err := a.load(path)
	if err != nil {
		return nil, err
	}
	if err := a.reportErrors(path, project); err != nil {
		return nil, err
	}
	return story.Compile(project)
}

// reportErrors prints the problems that keep a project from running, and fails if there are any.
func (a *app) reportErrors(path string, project *content.Project) error {
	blocking := 0
	for _, problem := range project.Problems {
		if problem.BlocksPlay() {
			a.messages.problem(problem)
			blocking++
		}
	}
	if blocking > 0 {
		return fault{fmt.Errorf("%s has %s", path, count(blocking, "error"))}
	}
	return nil
}

// notFound is the error for a name that the project lacks. It offers the nearest, or lists a few.
func notFound[T any](kind, name string, among []T, nameOf func(T) string) error {
	names := mapped(among, nameOf)
	hint := ""
	if nearest := loader.Nearest(name, slices.Values(names)); nearest != "" {
		hint = fmt.Sprintf(". Did you mean “%s”?", nearest)
	} else if len(names) > 0 {
		hint = ". It has: " + firstFew(names)
	}
	return fmt.Errorf("the project has no %s “%s”%s", kind, name, hint)
}

func firstFew(names []string) string {
	const maxListed = 8
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func sequenceName(s *content.Sequence) string { return s.Name }
func variableName(v *content.Variable) string { return v.Name }
func localeName(l *content.Locale) string     { return l.Name }
func treeName(t *content.Tree) string         { return t.Name }
func nodeID(n *content.Node) string           { return n.ID }

// findTree gives the named tree, or the only one if there is no name.
func findTree(project *content.Project, name string) (*content.Tree, error) {
	switch trees := project.Trees; {
	case project.Tree(name) != nil:
		return project.Tree(name), nil
	case name != "":
		return nil, notFound("tree", name, trees, treeName)
	case len(trees) == 1:
		return trees[0], nil
	case len(trees) == 0:
		return nil, errors.New("the project has no trees")
	default:
		return nil, fmt.Errorf("name one of the project's trees: %s", firstFew(mapped(trees, treeName)))
	}
}

func findNodeOf(project *content.Project, tree *content.Tree, id string) (*content.Node, error) {
	node, err := findNode(project, id)
	if err == nil && node.Tree != tree {
		return nil, fmt.Errorf("“%s” is in the tree “%s”, not in “%s”", node.ID, node.Tree.Name, tree.Name)
	}
	return node, err
}

func findNode(project *content.Project, id string) (*content.Node, error) {
	if node := project.Node(id); node != nil {
		return node, nil
	}
	return nil, notFound("node", id, project.Nodes, nodeID)
}

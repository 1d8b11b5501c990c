package loader

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// callChecker compares what each link passes and takes with the sequence that it leads to. It changes no step, since
// [Relink] shares them. What a $variable leads to is checked when it runs.
type callChecker struct {
	*linker
	paramsByName map[string][]*content.Variable
	results      map[*content.Sequence]*results
	// checked has the sequences whose results are known to suit a variable.
	checked map[resultUse]bool
}

type resultUse struct {
	sequence *content.Sequence
	into     *content.Variable
}

// results are the ways in which a sequence gives the play back to its caller.
type results struct {
	returns   []*content.Step
	jumps     []*content.Target
	runsToEnd bool
}

func (l *linker) checkCalls() {
	c := callChecker{l, map[string][]*content.Variable{}, map[*content.Sequence]*results{}, map[resultUse]bool{}}
	for _, param := range l.p.Params {
		c.paramsByName[param.Name] = append(c.paramsByName[param.Name], param)
	}
	for _, sequence := range l.p.Sequences {
		l.readContext = readContext{file: sequence.Place.File, sequence: sequence}
		for _, link := range sequence.Links {
			c.checkLink(link)
		}
		for _, hub := range sequence.OfferedIn {
			c.checkHub(hub)
		}
	}
	l.readContext = readContext{}
}

func (c callChecker) checkHub(hub *content.Target) {
	named := c.p.Destination(hub)
	if named == nil {
		return
	}
	for step := range named.Walk() {
		if step.IsHub || step.Broken {
			return
		}
	}
	c.reportAt(content.BadValue, hub.Place, "“%s” has no menu to offer this in. Give it a “choose”.", short(hub.Name))
}

func (c callChecker) checkLink(link *content.Target) {
	step := link.Step
	if step.With == nil && step.Into == nil || step.Broken || link.IsMissing() {
		return
	}
	if step.With != nil {
		for i := range step.With.Items {
			c.checkArgument(link, &step.With.Items[i])
		}
	}
	switch {
	case step.Into == nil:
	case link.IsSequence:
		c.checkResults(link, c.p.Destination(link))
	default:
		c.noteAnyResult(step.Into)
	}
}

// reportIn adds a problem at the value of a step's field.
func (c callChecker) reportIn(
	step *content.Step, name string, code content.Code, format string, args ...any,
) problemBuilder {
	problem := c.report(code, step.Source.Get(name), format, args...)
	problem.Step = step
	return problem
}

func (c callChecker) checkArgument(link *content.Target, item *content.Data) {
	step, name, callee := link.Step, expr.Normalize(item.Name), c.p.Destination(link)
	params := c.paramsByName[name]
	switch {
	case callee != nil && callee.Param(name) == nil:
		c.reportIn(step, "with", content.UnknownName, "“%s” has no param “%s”.", short(callee.Name), short(name)).
			missing(content.ParamName, content.ParamOf(callee.Name, name).Text).
			suggest(c.speller.nearest(name, maps.Keys(callee.ParamsByName)), "Add it to that sequence's “params”.")
		return
	case callee != nil:
		params = []*content.Variable{callee.Param(name)}
	case params == nil && !c.mayBeInUnparsedFile(name):
		c.reportIn(step, "with", content.UnknownName, "No sequence has a param “%s”.", short(name)).
			suggest(c.speller.nearest(name, maps.Keys(c.paramsByName)), "")
	}
	for _, param := range params {
		value := argumentOf(item, param.Ref.Type)
		switch {
		case callee != nil && !fits(value, param):
			c.reportIn(step, "with", content.BadValue, "The param “%s” is %s, and cannot take %s.",
				name, param.Ref.Type.Noun(), value.Type.Noun())
		case callee != nil && item.Kind == content.DataValue && value.Type == expr.Sequence:
			c.findSequence(value.Value.String(), c.place(step.Source.Get("with")))
		}
		c.noteStored(param, value)
	}
}

// argumentOf gives an item of a with as an expression, of which text that inserts values has only the type.
func argumentOf(item *content.Data, want expr.Type) *expr.Node {
	switch parts := item.Template.Parts; {
	case item.Kind != content.DataTemplate:
		value, _ := item.AsParam(want, nil) // only a template can fail
		return &expr.Node{Op: expr.OpConstant, Type: value.Type(), Value: value}
	case len(parts) == 1 && parts[0].Value != nil:
		return parts[0].Value
	}
	return &expr.Node{Type: expr.String}
}

// fits also holds for a variable whose declaration is broken, which has its own problem.
func fits(value *expr.Node, variable *content.Variable) bool {
	_, ok := expr.Zero(value.Type).As(variable.Ref.Type)
	return ok || variable.Ref.Type == expr.Invalid
}

// noteStored tells findSequenceFlow of a sequence that is passed or returned.
func (c callChecker) noteStored(variable *content.Variable, value *expr.Node) {
	if variable.Ref.Type == expr.Sequence && value.Type == expr.Sequence {
		c.assignments = append(c.assignments, &expr.Assignment{Variable: variable.Ref, Value: value})
	}
}

// noteAnyResult is for a variable that takes the result of a sequence which is not known until the play.
func (c callChecker) noteAnyResult(into *content.Variable) {
	if into.Ref.Type != expr.Sequence || c.checked[resultUse{nil, into}] {
		return
	}
	c.checked[resultUse{nil, into}] = true
	for _, sequence := range c.p.Sequences {
		for _, step := range c.resultsOf(sequence).returns {
			if step.Result != nil {
				c.noteStored(into, step.Result.Expr)
			}
		}
	}
}

// checkResults reports the first way in which a called sequence, or one that it jumps to, does not suit the into.
func (c callChecker) checkResults(call *content.Target, callee *content.Sequence) {
	into := call.Step.Into
	report := func(at content.Place, format string, args ...any) {
		c.reportIn(call.Step, "into", content.BadValue, format, args...).relate(at)
	}
	const noResult = "“%s” can end with no result for “%s”. End each way through it with a value, as in: return: 0"
	seen := map[*content.Sequence]bool{callee: true}
	for queue := []*content.Sequence{callee}; len(queue) > 0; queue = queue[1:] {
		named := queue[0]
		if c.checked[resultUse{named, into}] {
			continue
		}
		ways := c.resultsOf(named)
		if ways.runsToEnd {
			report(named.Place, noResult, short(named.Name), into.Name)
			return
		}
		for _, step := range ways.returns {
			if step.Result == nil {
				report(step.Place(), noResult, short(named.Name), into.Name)
				return
			}
			if !fits(step.Result.Expr, into) {
				report(step.Place(), "“%s” is %s, but “%s” can return %s.",
					into.Name, into.Ref.Type.Noun(), short(named.Name), step.Result.Expr.Type.Noun())
				return
			}
			c.noteStored(into, step.Result.Expr)
		}
		for _, jump := range ways.jumps {
			if next := c.p.Destination(jump); next != nil && !seen[next] {
				seen[next], queue = true, append(queue, next)
			} else if jump.Variable != nil {
				c.noteAnyResult(into)
			}
		}
	}
	for named := range seen {
		c.checked[resultUse{named, into}] = true
	}
}

func (c callChecker) resultsOf(sequence *content.Sequence) *results {
	if c.results[sequence] != nil {
		return c.results[sequence]
	}
	ways := &results{}
	ways.runsToEnd = ways.follow(sequence.Steps)
	c.results[sequence] = ways
	return ways
}

// follow notes the returns and jumps that some steps can come to, and reports whether the play can get past them all.
func (r *results) follow(steps []*content.Step) bool {
	for _, step := range steps {
		if step.Broken || !r.followStep(step) && step.When == nil && !step.Once {
			return false
		}
	}
	return true
}

// followStep is follow for what one step or option does when it runs.
func (r *results) followStep(step *content.Step) (goesOn bool) {
	switch shape := step.Verb.Shape(); {
	case shape == content.ShapeResult:
		r.returns = append(r.returns, step)
		return false
	case shape == content.ShapeOptions || shape == content.ShapeVariants:
		goesOn = step.IsHub && !step.Repeat || !slices.ContainsFunc(step.Steps, alwaysRuns)
		for _, arm := range step.Steps {
			goesOn = !arm.Broken && r.followStep(arm) && (arm.Leave || !step.Repeat) || goesOn
		}
		return goesOn
	case step.Verb == content.VerbOffer && !step.Returns:
		r.jumps = append(r.jumps, step.Target)
		return false
	case step.Else != nil:
		goesOn = r.followArm(step.Else.Target, step.Else.Steps)
	}
	return r.followArm(step.Target, step.Steps) || goesOn || step.Verb == content.VerbIf && step.Else == nil
}

// alwaysRuns reports whether an arm keeps its vary or its menu from being passed over.
func alwaysRuns(arm *content.Step) bool {
	return arm.IsAlwaysOffered() || arm.Verb == content.VerbIf && arm.When == nil && !arm.Once
}

func (r *results) followArm(target *content.Target, steps []*content.Step) (goesOn bool) {
	if target == nil {
		return r.follow(steps)
	}
	if target.Jump {
		r.jumps = append(r.jumps, target)
	}
	return target.Call
}

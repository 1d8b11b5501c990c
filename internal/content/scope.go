package content

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// TryRule compiles a rule that is not part of the project, such as one being typed.
// A key that the project never mentions is simply not held.
func (p *Project) TryRule(text string) (*Rule, error) {
	compiled, requirement, err := expr.CompileRule(text, Scope{Project: p})
	if err != nil {
		return nil, err
	}
	return &Rule{Text: text, Expr: compiled, Requirement: requirement}, nil
}

// Callees gives the sequences that a target, as it is written in a sequence, can lead to.
func (p *Project) Callees(in *Sequence, target string) (callees []*Sequence) {
	names := []string{target}
	if name, isVariable := strings.CutPrefix(target, "$"); isVariable {
		names = cmp.Or(in.Param(name), p.Variable(name), &Variable{}).Holds
	}
	for _, name := range names {
		if callee := p.Sequence(name); callee != nil {
			callees = append(callees, callee)
		}
	}
	return callees
}

// ParamsPassed gives the params that a key of a with can stand for. Only a $variable target has more than one.
func (p *Project) ParamsPassed(in *Sequence, target, key string) (params []*Variable) {
	for _, callee := range p.Callees(in, target) {
		if param := callee.Param(key); param != nil {
			params = append(params, param)
		}
	}
	return params
}

// ParamsUsedBy lists the params that some steps of one sequence mention, at any depth, and those that they change.
func (p *Project) ParamsUsedBy(steps []*Step) (used, changed []*Variable) {
	for _, param := range steps[0].Sequence.Params {
		m, most := mentions{p, Name{VariableName, param.Name}}, unused
		for step := range Walk(steps) {
			most = max(most, m.inStep(step))
		}
		if most != unused {
			used = append(used, param)
		}
		if most == actedOn {
			changed = append(changed, param)
		}
	}
	return used, changed
}

// Scope resolves names without changing the project.
type Scope struct {
	*Project
	In *Sequence // whose params are known too; may be nil
}

// Resolve is part of [expr.Scope].
func (s Scope) Resolve(ref expr.Ref) (*expr.Node, error) {
	switch node, variable, key := s.Node(ref.Name), s.Variable(ref.Name), s.Key(ref.Name); {
	case ref.Kind == expr.RefSequence:
		return SequenceConstant(ref.Name), nil
	case ref.Kind == expr.RefList && s.ByName.Lists[ref.Name] == nil:
		return nil, fmt.Errorf("there is no list “%s”", ref.Name)
	case ref.Kind == expr.RefList || ref.Kind == expr.RefItem:
		return &expr.Node{}, nil
	case ref.Kind == expr.RefTaken && node != nil:
		return node.Taken, nil
	case ref.Kind == expr.RefCanTake && node != nil:
		return node.CanTake, nil
	case ref.Kind == expr.RefTaken || ref.Kind == expr.RefCanTake:
		return nil, fmt.Errorf("no tree has a node “%s”", ref.Name)
	case ref.Kind == expr.RefRank && s.RankOf(ref.Name) != nil:
		return s.RankOf(ref.Name), nil
	case ref.Kind == expr.RefRank:
		return nil, fmt.Errorf("there is no node, group or tree “%s”", ref.Name)
	case s.In.Param(ref.Name) != nil:
		return s.In.Param(ref.Name).Ref, nil
	case s.Stat(ref.Name) != nil && ref.Kind != expr.RefAssigned:
		return s.Stat(ref.Name).Ref, nil
	case variable != nil:
		return variable.Ref, nil
	case key != nil && ref.Kind != expr.RefAssigned:
		return key.Ref, nil
	case ref.Kind == expr.RefLeaf:
		return &expr.Node{Op: expr.OpConstant, Type: expr.Bool, Value: expr.BoolValue(false), Text: ref.Name}, nil
	}
	return nil, fmt.Errorf("there is no variable “%s”", ref.Name)
}

// DeclaredLists is part of [expr.Scope].
func (p *Project) DeclaredLists() *expr.Lists { return p.ByName.ItemOrder }

// SequenceConstant gives sequence("name"), as expressions hold it.
func SequenceConstant(name string) *expr.Node {
	return &expr.Node{
		Op: expr.OpConstant, Type: expr.Sequence, Value: expr.SequenceValue(name), Text: `sequence("` + name + `")`,
	}
}

// TextLanguage is part of [expr.Scope].
func (s Scope) TextLanguage() string { return s.SourceLanguage() }

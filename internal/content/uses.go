package content

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// NameKind says what a [Name] names.
type NameKind string

// The kinds.
const (
	SequenceName  NameKind = "sequence"
	VariableName  NameKind = "variable"
	KeyName       NameKind = "key"
	NodeName      NameKind = "node"
	CharacterName NameKind = "character"
	StatName      NameKind = "stat"
	GroupName     NameKind = "group"
	TreeName      NameKind = "tree"
	ListName      NameKind = "list"
	ItemName      NameKind = "item"
	ParamName     NameKind = "param" // its Text is as [ParamOf] gives it
)

// Name is a name of some kind.
type Name struct {
	Kind NameKind
	Text string
}

// ParamOf gives the name of a sequence's param, as in haggle.price.
func ParamOf(sequence, param string) Name { return Name{ParamName, sequence + "." + param} }

// Split parts a param's name into its sequence and its own word. Any other name is all word.
func (n Name) Split() (sequence, word string) {
	if i := strings.LastIndexByte(n.Text, '.'); i >= 0 && n.Kind == ParamName {
		return n.Text[:i], n.Text[i+1:]
	}
	return "", n.Text
}

// FullName gives the name of a variable or a param.
func (v *Variable) FullName() Name {
	if v.Owner != "" {
		return ParamOf(v.Owner, v.Name)
	}
	return Name{VariableName, v.Name}
}

// VariableNamed finds a variable or a param, or gives nil.
func (p *Project) VariableNamed(name Name) *Variable {
	switch sequence, word := name.Split(); name.Kind {
	case ParamName:
		return p.Sequence(sequence).Param(word)
	case VariableName:
		return p.Variable(word)
	}
	return nil
}

// NameOf gives what a part of an expression names, if it is a name.
func (p *Project) NameOf(n *expr.Node) (Name, bool) {
	switch {
	case n.Op == expr.OpVariable:
		return Name{VariableName, n.Text}, true
	case n.Op == expr.OpKey || n.Op == expr.OpComputed:
		return Name{KeyName, n.Text}, true
	case n.Op == expr.OpTaken || n.Op == expr.OpCanTake:
		return Name{NodeName, p.Nodes[n.Slot].ID}, true
	case n.Op == expr.OpStat:
		return Name{StatName, n.Text}, true
	case n.Op == expr.OpRank:
		name, _ := p.ranked(n)
		return name, true
	case n.Op == expr.OpVisits || n.Op == expr.OpTurnsSince:
		return p.NameOf(n.Args[0])
	case n.Op == expr.OpConstant && n.Type == expr.Sequence:
		return Name{SequenceName, n.Value.String()}, true
	}
	return Name{}, false
}

// PlaceOf gives where a name is defined.
func (p *Project) PlaceOf(name Name) (Place, bool) {
	switch {
	case name.Kind == SequenceName && p.Sequence(name.Text) != nil:
		return p.Sequence(name.Text).Place, true
	case p.VariableNamed(name) != nil:
		return p.VariableNamed(name).Place, true
	case name.Kind == ListName && p.List(name.Text) != nil:
		return p.List(name.Text).Place, true
	case name.Kind == ItemName && p.Item(name.Text) != nil:
		return p.Item(name.Text).Place, true
	case name.Kind == KeyName && p.Key(name.Text) != nil:
		return p.KeyPlace(p.Key(name.Text)), true
	case name.Kind == NodeName && p.Node(name.Text) != nil:
		return p.Node(name.Text).Place, true
	case name.Kind == CharacterName && p.Character(name.Text) != nil:
		return p.Character(name.Text).Place, true
	case name.Kind == StatName && p.Stat(name.Text) != nil:
		return p.Stat(name.Text).Place, true
	case name.Kind == GroupName && p.Group(name.Text) != nil:
		return p.Group(name.Text).Place, true
	case name.Kind == TreeName && p.Tree(name.Text) != nil:
		return p.Tree(name.Text).Place, true
	}
	return Place{}, false
}

// Use is a place that mentions a name. At most one of Step and Node is set.
type Use struct {
	Place Place
	Step  *Step
	Node  *Node
	// Acts tells setting, granting, revoking, taking, speaking, leading there and being in a group from
	// only reading.
	Acts bool
}

// Uses lists the places that mention a name, other than its definition.
func (p *Project) Uses(name Name) (uses []Use) {
	m := mentions{p, name}
	note := func(use Use, how usage) {
		if how != unused {
			use.Acts = how == actedOn
			uses = append(uses, use)
		}
	}
	for _, sequence := range p.Sequences {
		for step := range sequence.Walk() {
			note(Use{Place: step.Place(), Step: step}, m.inStep(step))
		}
	}
	for _, sequence := range p.Sequences {
		for _, hub := range sequence.OfferedIn {
			note(Use{Place: hub.Place}, m.inTarget(hub))
		}
	}
	for _, node := range p.Nodes {
		note(Use{Place: node.Place, Node: node}, m.inFields(node, NodeFields...))
	}
	for _, key := range p.Keys {
		note(Use{Place: key.Place}, m.inFields(key, KeyFields...))
	}
	for _, stat := range p.Stats {
		note(Use{Place: stat.Place}, m.inFields(stat, StatFields...))
	}
	for _, tree := range p.Trees {
		note(Use{Place: tree.Place}, m.inFields(tree, TreeFields...))
	}
	for _, variable := range slices.Concat(p.Variables, p.Params) {
		if variable.Start.Type() == expr.Sequence && name == (Name{SequenceName, variable.Start.String()}) ||
			m.inList(variable.Start) {
			uses = append(uses, Use{Place: variable.Place})
		}
	}
	for _, entry := range append([]*Target{p.Start}, p.Entries...) {
		if m.inTarget(entry) != unused && !p.IsDefaultStart(entry) {
			uses = append(uses, Use{Place: entry.Place, Acts: true})
		}
	}
	return uses
}

// usage says how something uses a name. The stronger ways come later.
type usage uint8

const (
	unused usage = iota
	read
	actedOn
)

func (u usage) when(mentioned bool) usage {
	if mentioned {
		return u
	}
	return unused
}

// mentions looks for one name.
type mentions struct {
	project *Project
	name    Name
}

func (m mentions) inStep(s *Step) usage {
	speaks := s.Speaker != nil && m.name == Name{CharacterName, s.Speaker.ID}
	if s.Who != nil && m.in(s.Who.Ref) {
		return read // a line changes no variable
	}
	return max(actedOn.when(speaks), m.inArguments(s),
		m.inFields(s, s.Verb.Argument()), m.inFields(s, s.Verb.Fields()...))
}

// inArguments looks at the params that a step passes, and at the plain values that they get.
func (m mentions) inArguments(s *Step) (most usage) {
	if s.With == nil || s.Target == nil {
		return unused
	}
	for _, argument := range s.With.Items {
		for _, param := range m.project.ParamsPassed(s.Sequence, s.Target.Name, argument.Name) {
			most = max(most, actedOn.when(param.FullName() == m.name))
			if argument.Kind != DataTemplate {
				value, _ := argument.AsParam(param.Ref.Type, nil) // only a template can fail
				isHeld := value.Type() == expr.Sequence && m.name == Name{SequenceName, value.String()}
				most = max(most, read.when(isHeld || m.inList(value)))
			}
		}
	}
	return most
}

// inList reports whether a value has the item, or an item of the list.
func (m mentions) inList(value expr.Value) bool {
	if value.Type() == expr.List {
		return slices.ContainsFunc(slices.Collect(value.Items()), m.isItem)
	}
	return false
}

func (m mentions) isItem(text string) bool {
	item := m.project.ByName.Items[text]
	return item != nil && (m.name == Name{ItemName, text} || m.name == Name{ListName, item.List})
}

func (m mentions) inFields(owner any, fields ...*Field) (most usage) {
	for _, f := range fields {
		if f.Slot != nil {
			most = max(most, m.inSlot(f.Slot(owner)))
		}
	}
	return most
}

func (m mentions) inSlot(slot any) usage {
	switch v := slot.(type) {
	case *expr.Template:
		return read.when(m.inTemplate(*v))
	case **Rule:
		return read.when(*v != nil && m.in((*v).Expr))
	case **Data:
		return read.when(*v != nil && m.inData(**v))
	case **expr.Assignment:
		if set := *v; set != nil {
			addsItem := set.Variable.Type == expr.List && m.isItemText(set.Value)
			return max(actedOn.when(m.in(set.Variable)), read.when(addsItem || m.in(set.Value)))
		}
	case **Variable:
		return actedOn.when(*v != nil && m.in((*v).Ref))
	case **Node:
		return actedOn.when(*v != nil && m.in((*v).Taken))
	case **expr.Node:
		return actedOn.when(m.in(*v))
	case *[]*Key:
		return actedOn.when(slices.ContainsFunc(*v, func(key *Key) bool { return m.in(key.Ref) }))
	case *[]Amount:
		return max(actedOn.when(slices.ContainsFunc(*v, func(a Amount) bool { return m.in(a.Variable.Ref) })),
			read.when(slices.ContainsFunc(*v, func(a Amount) bool { return !a.IsPlain() && m.in(a.Formula.Expr) })))
	case **Formula:
		return read.when(*v != nil && m.in((*v).Expr))
	case *[]Effect:
		return actedOn.when(slices.ContainsFunc(*v, func(e Effect) bool { return m.in(e.Stat.Ref) }))
	case *[]*Group:
		return actedOn.when(slices.ContainsFunc(*v, func(g *Group) bool { return m.in(g.Rank) }))
	case **Target:
		return m.inTarget(*v)
	case **Arm:
		if arm := *v; arm != nil {
			return m.inTarget(arm.Target)
		}
	}
	return unused
}

func (m mentions) in(n *expr.Node) bool {
	if n == nil {
		return false
	}
	name, _ := m.project.NameOf(n)
	switch {
	case n.Op == expr.OpVariable && m.name.Kind == ParamName:
		name = m.project.VariableAt(n.Slot).FullName()
	case n.Op == expr.OpItem:
		name = Name{ListName, n.Args[0].Value.String()}
	case n.Op == expr.OpList || len(n.Args) == 2 && n.Args[0].Type == expr.List:
		if slices.ContainsFunc(n.Args, m.isItemText) {
			return true
		}
	}
	return name == m.name || m.inList(n.Value) || slices.ContainsFunc(n.Args, m.in)
}

func (m mentions) isItemText(n *expr.Node) bool {
	return n.Op == expr.OpConstant && n.Type == expr.String && m.isItem(n.Value.String())
}

func (m mentions) inTemplate(t expr.Template) bool {
	return slices.ContainsFunc(t.Parts, func(part expr.Part) bool { return m.in(part.Value) })
}

func (m mentions) inData(d Data) bool {
	return m.inTemplate(d.Template) || slices.ContainsFunc(d.Items, m.inData)
}

func (m mentions) inTarget(t *Target) usage {
	if t == nil {
		return unused
	}
	return max(actedOn.when(m.name == Name{SequenceName, t.Name}), read.when(t.Variable != nil && m.in(t.Variable.Ref)))
}

// NameAt gives the name whose definition holds the start of a place. It knows no trees, and only declared keys.
func (p *Project) NameAt(place Place) (Name, bool) {
	holds := func(definition Place) bool {
		return place.File != nil && definition.File.Name == place.File.Name && definition.Start <= place.Start &&
			place.Start <= definition.End
	}
	if i := slices.IndexFunc(p.Sequences, func(s *Sequence) bool { return holds(s.Place) }); i >= 0 {
		return Name{SequenceName, p.Sequences[i].Name}, true
	}
	if i := slices.IndexFunc(p.Nodes, func(n *Node) bool { return holds(n.Place) }); i >= 0 {
		return Name{NodeName, p.Nodes[i].ID}, true
	}
	if i := slices.IndexFunc(p.Characters, func(c *Character) bool { return holds(c.Place) }); i >= 0 {
		return Name{CharacterName, p.Characters[i].ID}, true
	}
	if i := slices.IndexFunc(p.Variables, func(v *Variable) bool { return holds(v.Place) }); i >= 0 {
		return Name{VariableName, p.Variables[i].Name}, true
	}
	if i := slices.IndexFunc(p.Lists, func(l *List) bool { return holds(l.Place) }); i >= 0 {
		return Name{ListName, p.Lists[i].Name}, true
	}
	if i := slices.IndexFunc(p.Stats, func(s *Stat) bool { return holds(s.Place) }); i >= 0 {
		return Name{StatName, p.Stats[i].Name}, true
	}
	if i := slices.IndexFunc(p.Groups, func(g *Group) bool { return holds(g.Place) }); i >= 0 {
		return Name{GroupName, p.Groups[i].Name}, true
	}
	if i := slices.IndexFunc(p.Keys, func(k *Key) bool { return k.Declared && holds(k.Place) }); i >= 0 {
		return Name{KeyName, p.Keys[i].Name}, true
	}
	return Name{}, false
}

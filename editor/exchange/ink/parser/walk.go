package parser

// Walk visits the nodes at any depth, also those inside strings, parents first. Then it visits their expressions.
func Walk(nodes []Node, node func(Node), expr func(*Expr)) {
	w := walker{node, expr}
	w.nodes(nodes)
}

// Walk is [Walk] for an expression.
func (x *Expr) Walk(node func(Node), expr func(*Expr)) { walker{node, expr}.exprs(x) }

type walker struct {
	node func(Node)
	expr func(*Expr)
}

func (w walker) nodes(lists ...[]Node) {
	for _, nodes := range lists {
		for _, node := range nodes {
			w.node(node)
			w.children(node)
		}
	}
}

func (w walker) children(node Node) {
	switch n := node.(type) {
	case *Tag:
		w.nodes(n.Parts)
	case *Print:
		w.exprs(n.Value)
	case *If:
		w.exprs(n.Subject)
		for _, branch := range n.Branches {
			w.exprs(branch.Test)
			w.nodes(branch.Body)
		}
	case *Alternatives:
		w.nodes(n.Arms...)
	case *Divert:
		w.exprs(n.Args...)
	case *Choice:
		w.exprs(n.Tests...)
		w.nodes(n.Start, n.Hidden, n.Body)
	case *Assign:
		w.exprs(n.Value)
	case *Return:
		w.exprs(n.Value)
	case *Evaluate:
		w.exprs(n.Value)
	}
}

func (w walker) exprs(all ...*Expr) {
	for _, x := range all {
		if x != nil {
			w.expr(x)
			w.exprs(x.Args...)
			w.nodes(x.Parts)
		}
	}
}

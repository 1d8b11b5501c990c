package expr

import (
	"cmp"
	"slices"
	"strings"
)

// Item is an item of a declared list.
type Item struct {
	Name, List string
	// Title is what it prints as.
	Title  string
	Number int64
}

// Lists gives the items of declared lists their order. The nil Lists declares none.
type Lists struct {
	byName map[string]Item
	whole  map[string]Value
	byRank map[rank]string
}

type rank struct {
	list   string
	number int64
}

// NewLists takes the names of the lists, and their items. No two items may share a name.
func NewLists(names []string, items []Item) *Lists {
	l := &Lists{byName: map[string]Item{}, whole: map[string]Value{}, byRank: map[rank]string{}}
	members := map[string][]string{}
	for _, item := range slices.Backward(items) {
		l.byName[item.Name], l.byRank[rank{item.List, item.Number}] = item, item.Name
		members[item.List] = append(members[item.List], item.Name)
	}
	for _, name := range names {
		l.whole[name] = ListValue(members[name]...)
	}
	return l
}

// Item finds a declared item. Any other string is an item with no list, which prints as itself.
func (l *Lists) Item(name string) (item Item, isDeclared bool) {
	if l != nil {
		item, isDeclared = l.byName[name]
	}
	if !isDeclared {
		item = Item{Name: name, Title: name}
	}
	return item, isDeclared
}

// Ordered gives the items of a list by number and then by their list's name. Undeclared ones come last.
func (l *Lists) Ordered(list Value) (ordered []Item) {
	var others []Item
	for name := range list.Items() {
		if item, isDeclared := l.Item(name); isDeclared {
			ordered = append(ordered, item)
		} else {
			others = append(others, item)
		}
	}
	slices.SortStableFunc(ordered, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(strings.ToLower(a.List), strings.ToLower(b.List)))
	})
	return append(ordered, others...)
}

// Print gives a value as a line of dialog shows it.
func (l *Lists) Print(v Value) string {
	if l == nil || v.typ != List {
		return v.String()
	}
	var titles []string
	for _, item := range l.Ordered(v) {
		titles = append(titles, item.Title)
	}
	return strings.Join(titles, ", ")
}

// Quoted is like [Value.Quoted], but has the items of a list in their declared order.
func (l *Lists) Quoted(v Value) string {
	if l == nil || v.typ != List {
		return v.Quoted()
	}
	var names []string
	for _, item := range l.Ordered(v) {
		names = append(names, item.Name)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// at gives the name of a list's item with some number, if it has one.
func (l *Lists) at(list string, number int64) []string {
	if l == nil || l.byRank[rank{list, number}] == "" {
		return nil
	}
	return []string{l.byRank[rank{list, number}]}
}

// listFunction is the signature of a function of lists.
type listFunction struct {
	takes []Type
	gives Type
}

var listFunctions = map[Op]listFunction{
	OpCommon: {[]Type{List, List}, List}, OpItems: {[]Type{List}, List}, OpFirst: {[]Type{List}, List},
	OpLast: {[]Type{List}, List}, OpPick: {[]Type{List}, List}, OpNumber: {[]Type{List}, Int},
	OpItem: {[]Type{String, Int}, List}, OpShift: {[]Type{List, Int}, List},
	OpBetween: {[]Type{List, Int, Int}, List},
}

// IsListOp reports whether the node is one of the operations on lists and text that [Node.Apply] works out.
func (n *Node) IsListOp() bool { return n.Op >= OpList && n.Op <= OpText || n.IsWording() }

// checkListOp gives the node to use for an operation on lists or text, whose arguments have been checked.
func (c checker) checkListOp(n *Node) (*Node, error) {
	n.Type, n.lists = List, c.scope.DeclaredLists()
	var err error
	switch {
	case n.Op == OpList:
		err = cmp.Or(need(n, String, n.Args...), c.noteItems(n.Args...))
	case n.IsWording():
		err = c.checkWording(n)
	case n.Op == OpText:
		n.Type = String
	case n.Op == OpItem || n.Op == OpItems && n.Args[0].Type == String:
		_, err = c.quotedName(n, RefList)
		if n.Op == OpItem {
			err = cmp.Or(err, need(n, Int, n.Args[1]))
		}
	default:
		signature := listFunctions[n.Op]
		for i, arg := range n.Args {
			err = cmp.Or(err, need(n, signature.takes[i], arg))
		}
		n.Type = signature.gives
	}
	varies := func(arg *Node) bool { return arg.Op != OpConstant }
	if err == nil && (n.Op == OpList || n.Op == OpItems) && !slices.ContainsFunc(n.Args, varies) {
		n.Value, err = n.Eval(nil)
		n.Op, n.Args = OpConstant, nil
	}
	return n, err
}

// noteItems shows the scope the texts that stand for items, so that it can point out a misspelt one.
func (c checker) noteItems(items ...*Node) (err error) {
	for _, item := range items {
		if item.Op == OpConstant && item.Type == String && c.scope.DeclaredLists() != nil {
			_, itemErr := c.scope.Resolve(Ref{RefItem, item.Value.text, item.Offset + 1})
			err = cmp.Or(err, itemErr)
		}
	}
	return err
}

// overLists gives “+”, “-” and “has” their meanings for lists and for text in text. It gives false for any other use.
func (c checker) overLists(n *Node) (applies bool, err error) {
	if n.Op != OpAdd && n.Op != OpSubtract && n.Op != OpHas {
		return false, nil
	}
	left, right := n.Args[0], n.Args[1]
	switch {
	case n.Op == OpHas && left.Type == String:
		n.Op, n.Type = OpHasText, Bool
		return true, need(n, String, right)
	case left.Type != List:
		return false, nil
	case n.Op == OpHas:
		n.Type = Bool
	default:
		n.Type = List
	}
	if right.Type != List {
		return true, cmp.Or(need(n, String, right), c.noteItems(right))
	}
	n.Op = map[Op]Op{OpAdd: OpUnion, OpSubtract: OpDifference, OpHas: OpHasAll}[n.Op]
	return true, nil
}

func (n *Node) evalListOp(env Env) (Value, error) {
	args := make([]Value, 0, 3)
	for _, arg := range n.Args {
		v, err := arg.Eval(env)
		if err != nil {
			return Value{}, err
		}
		args = append(args, v)
	}
	if n.Op == OpPick {
		items := n.lists.Ordered(args[0])
		if len(items) == 0 {
			return args[0], nil
		}
		return ListValue(items[env.Random(0, int64(len(items)-1))].Name), nil
	}
	result := n.Apply(args)
	if result.Size() > MaxStringBytes {
		return Value{}, n.Fault(ErrTooLong)
	}
	return result, nil
}

// Apply works out an operation on lists or text, other than pick, from the values of its arguments.
func (n *Node) Apply(args []Value) Value {
	var names []string
	switch n.Op {
	case OpList:
		for _, arg := range args {
			names = append(names, arg.text)
		}
	case OpText:
		return StringValue(n.lists.Print(args[0]))
	case OpFixed, OpPlural, OpOrdinal:
		return StringValue(n.word(args))
	case OpHasText:
		return BoolValue(strings.Contains(args[0].text, args[1].text))
	case OpHasAll:
		return BoolValue(len(filtered(args[1], args[0], false)) == 0)
	case OpUnion:
		names = slices.AppendSeq(slices.Collect(args[0].Items()), args[1].Items())
	case OpDifference, OpCommon:
		names = filtered(args[0], args[1], n.Op == OpCommon)
	case OpItem:
		names = n.lists.at(Normalize(args[0].text), args[1].Int())
	case OpItems:
		return n.lists.around(args[0])
	default:
		return n.byOrder(n.lists.Ordered(args[0]), args[1:])
	}
	return ListValue(names...)
}

// filtered gives the items of a list that are in another one, or those that are not.
func filtered(list, other Value, areIn bool) []string {
	others := slices.Collect(other.Items())
	return slices.DeleteFunc(slices.Collect(list.Items()), func(name string) bool {
		_, isIn := slices.BinarySearch(others, name)
		return isIn != areIn
	})
}

// around gives all the items of the list with some name, or of the lists that some items are in.
func (l *Lists) around(v Value) Value {
	if v.typ == String {
		return l.whole[Normalize(v.text)]
	}
	var names, lists []string
	for name := range v.Items() {
		if item, isDeclared := l.Item(name); isDeclared && !slices.Contains(lists, item.List) {
			lists, names = append(lists, item.List), slices.AppendSeq(names, l.whole[item.List].Items())
		}
	}
	return ListValue(names...)
}

func (n *Node) byOrder(items []Item, args []Value) Value {
	var names []string
	for i, item := range items {
		isLast := i == len(items)-1
		switch {
		case n.Op == OpNumber && isLast:
			return IntValue(item.Number)
		case n.Op == OpShift:
			names = append(names, n.lists.at(item.List, item.Number+args[0].Int())...)
		case n.Op == OpFirst && i == 0, n.Op == OpLast && isLast,
			n.Op == OpBetween && item.List != "" && args[0].Int() <= item.Number && item.Number <= args[1].Int():
			names = append(names, item.Name)
		}
	}
	if n.Op == OpNumber {
		return IntValue(0)
	}
	return ListValue(names...)
}

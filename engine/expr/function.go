package expr

import "slices"

type function struct {
	name     string
	op       Op
	args     int
	variadic bool
	usage    string
}

var functions = []function{
	{"all", OpAll, 0, true, "all(rule, rule, …)"},
	{"any", OpAny, 0, true, "any(rule, rule, …)"},
	{"at_least", OpAtLeast, 1, true, "at_least(2, rule, rule, …)"},
	{"visits", OpVisits, 1, false, `visits("sequence")`},
	{"turns_since", OpTurnsSince, 1, false, `turns_since("sequence")`},
	{"taken", OpTaken, 1, false, `taken("node")`},
	{"can_take", OpCanTake, 1, false, `can_take("node")`},
	{"rank", OpRank, 1, false, `rank("node, group or tree")`},
	{"count", OpCount, 1, false, "count(list)"},
	{"min", OpMin, 2, false, "min(a, b)"},
	{"max", OpMax, 2, false, "max(a, b)"},
	{"abs", OpAbs, 1, false, "abs(x)"},
	{"floor", OpFloor, 1, false, "floor(x)"},
	{"ceil", OpCeil, 1, false, "ceil(x)"},
	{"round", OpRound, 1, false, "round(x)"},
	{"pow", OpPow, 2, false, "pow(x, y)"},
	{"select", OpSelect, 3, false, "select(rule, a, b)"},
	{"sequence", opSequence, 1, false, `sequence("name")`},
	{"random", OpRandom, 2, false, "random(1, 6)"},
	{"trunc", OpTrunc, 1, false, "trunc(x)"},
	{"turns", OpTurns, 0, false, "turns()"},
	{"text", OpText, 1, false, "text(x)"},
	{"common", OpCommon, 2, false, "common(list, list)"},
	{"items", OpItems, 1, false, `items("name of a list")`},
	{"item", OpItem, 2, false, `item("name of a list", 2)`},
	{"first", OpFirst, 1, false, "first(list)"},
	{"last", OpLast, 1, false, "last(list)"},
	{"pick", OpPick, 1, false, "pick(list)"},
	{"number", OpNumber, 1, false, "number(list)"},
	{"shift", OpShift, 2, false, "shift(list, 1)"},
	{"between", OpBetween, 3, false, "between(list, 2, 4)"},
	{"fixed", OpFixed, 2, false, "fixed(x, 2)"},
	{"plural", OpPlural, 3, true, `plural(n, one="a coin", other="% coins")`},
	{"ordinal", OpOrdinal, 3, true, `ordinal(n, one="%st", two="%nd", few="%rd", other="%th")`},
}

func functionNamed(name string) (function, bool) {
	if i := slices.IndexFunc(functions, func(f function) bool { return f.name == name }); i >= 0 {
		return functions[i], true
	}
	return function{}, false
}

// FunctionNames lists the functions of the language.
func FunctionNames() []string {
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.name
	}
	return names
}

// FunctionUsage shows how a function is called, as in “pow(x, y)”. It is empty for an unknown name.
func FunctionUsage(name string) string {
	f, _ := functionNamed(name)
	return f.usage
}

// UnknownFunction is the error for a call of a function that the language lacks.
type UnknownFunction struct {
	Name   string
	Offset int
}

func (e *UnknownFunction) Error() string { return "There is no function “" + e.Name + "”." }

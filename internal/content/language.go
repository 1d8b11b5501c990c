package content

// This file is the one definition of the content language: every verb, field and section. The reader, the JSON
// Schema, rename, search, the script's menus and the tests' random stories all follow from it.
//
// To add a verb, give it a constant and an entry in Verbs, and add it to the Verbs of each field that it takes.
// Mark a new verb or field of a step as Added, so that a character who has that id still speaks.
// Then run `go generate` here for the schema, and describe the verb in docs/format.md.

//go:generate go test -run TestTheSchemaIsUpToDate -update

// Verb says what a step does.
type Verb uint8

// The verbs. An option of a choose is a Step too.
const (
	VerbNone Verb = iota // too broken to tell
	VerbSay
	VerbChoose
	VerbOption
	VerbVary
	VerbGoto
	VerbCall
	VerbReturn
	VerbIf
	VerbSet
	VerbGrant
	VerbRevoke
	VerbTake
	VerbDo
	VerbAsk
	VerbRefund
	VerbJump
	VerbOffer
	VerbOtherwise
)

// Verbs declares each verb with its argument, in the order of the script's menu.
var Verbs = Fields{
	{
		Verb: VerbSay, Name: "say", Shape: ShapeLine, Slot: stepText,
		Help:        "A line with no speaker.",
		Placeholder: "Type a line, “Name:” for a speaker, * for an option, or / for a step",
	},
	{
		Verb: VerbChoose, Name: "choose", Shape: ShapeOptions, Slot: stepSteps,
		Help: "Offers the options whose rules hold, and waits.",
		Hint: "options for the player; * also makes one",
	},
	{
		Verb: VerbOption, Name: "text", Shape: ShapeLine, Slot: stepText, Required: "what the player picks",
		Help:        "What the player picks.",
		Placeholder: "What the player picks. End with -> to lead somewhere",
	},
	{
		Verb: VerbGoto, Name: "goto", Shape: ShapeTarget, Slot: stepTarget, Exits: true, Label: "go to",
		Help: gotoHelp,
		Hint: "go to a sequence; -> also does", Placeholder: "A sequence, END or $variable",
	},
	{
		Verb: VerbSet, Name: "set", Shape: ShapeAssignment, Slot: stepSet,
		Help: "Such as gold += 5.",
		Hint: "change a variable", Placeholder: "Such as gold += 5",
	},
	{
		Verb: VerbGrant, Name: "grant", Shape: ShapeNames, Refers: KeyName, Slot: stepKeys, Grants: true,
		Help: "A key, or a list of keys.",
		Hint: "give a key", Placeholder: "Keys, with commas between them",
	},
	{
		Verb: VerbRevoke, Name: "revoke", Shape: ShapeNames, Refers: KeyName, Slot: stepKeys,
		Help: "A key, or a list of keys.",
		Hint: "take a key away", Placeholder: "Keys, with commas between them",
	},
	{
		Verb: VerbIf, Name: "if", Shape: ShapeRule, Slot: stepRule,
		Help: "Picks between then and else.",
		Hint: "steps that run while a rule holds", Placeholder: rulePlaceholder,
	},
	{
		Verb: VerbCall, Name: "call", Shape: ShapeTarget, Slot: stepTarget, Calls: true,
		Help: callHelp,
		Hint: "run a sequence, and come back", Placeholder: "A sequence or $variable",
	},
	{
		Verb: VerbJump, Name: "jump", Shape: ShapeTarget, Slot: stepTarget, Exits: true, Jumps: true, Added: true,
		Help: jumpHelp,
		Hint: "go to a sequence, and keep the callers", Placeholder: "A sequence or $variable",
	},
	{
		Verb: VerbVary, Name: "vary", Shape: ShapeVariants, Slot: stepSteps,
		Help: "Runs one of these steps each time.",
		Hint: "one of several steps, each time",
	},
	{
		Verb: VerbReturn, Name: "return", Shape: ShapeResult, Exits: true,
		Slot: slot(func(s *Step) any { return &s.Result }),
		Help: "Leaves the sequence, with a result if an expression follows.",
		Hint: "go back to the caller", Placeholder: "A result, if it has one",
	},
	{
		Verb: VerbTake, Name: "take", Shape: ShapeName, Refers: NodeName, Slot: stepNode,
		Help: "Takes the node if it can be taken.",
		Hint: "take a node of a tree", Placeholder: "A node",
	},
	{
		Verb: VerbRefund, Name: "refund", Shape: ShapeName, Refers: NodeName, OrGroup: true, Added: true,
		Slot: slot(func(s *Step) any { return &s.Refunds }),
		Help: "Undoes a node's last take, or all takes of a group or a tree, if the rest could do without.",
		Hint: "undo a take, and give back its price", Placeholder: "A node, a group or a tree",
	},
	{
		Verb: VerbDo, Name: "do", Shape: ShapeWord, Slot: stepWord,
		Help: "An action that only the game understands.",
		Hint: "an action of the game's", Placeholder: "An action that the game knows",
	},
	{
		Verb: VerbAsk, Name: "ask", Shape: ShapeWord, Slot: stepWord,
		Help: "Waits for the game to answer with a value.",
		Hint: "a value from the game", Placeholder: "A question that the game answers",
	},
	{
		Verb: VerbOffer, Name: "offer", Shape: ShapeTarget, Slot: stepTarget, Calls: true,
		Help: "A sequence or $variable to run up to its menu, whose options then join this one.",
		Hint: "the options of another sequence", Placeholder: "A sequence or $variable",
	},
	{
		Verb: VerbOtherwise, Name: "otherwise", Shape: ShapeBranch, Slot: stepTarget,
		Help: "Steps, or where to go, when the menu has nothing to offer.",
		Hint: "steps for when no option is left",
	},
}

// StepFields declares the fields of steps and options, in the order in which the studio writes them.
var StepFields = Fields{
	{
		Name: "with", Shape: ShapeData,
		Verbs: []Verb{VerbDo, VerbAsk, VerbCall, VerbGoto, VerbJump, VerbOption, VerbOffer},
		Slot:  slot(func(s *Step) any { return &s.With }),
		Help:  "Plain data for the game, or values for the params of the target.",
		Hint:  "data for the game", Placeholder: "Data for the game, such as strength: 2, by: Ada",
	},
	{
		Name: "into", Shape: ShapeName, Refers: VariableName, Verbs: []Verb{VerbAsk},
		Required: "the variable that takes the game's answer",
		Slot:     slot(func(s *Step) any { return &s.Into }),
		Help:     "The variable that takes the answer.",
		Hint:     "the variable that takes the answer", Placeholder: "The variable that takes the answer",
	},
	{
		Name: "into", Shape: ShapeName, Refers: VariableName, Verbs: []Verb{VerbCall, VerbOption},
		Slot: slot(func(s *Step) any { return &s.Into }),
		Help: "The variable or the param that takes the answer of an ask, or the result of a call.",
		Hint: "the variable that takes the result", Placeholder: "The variable that takes the result",
	},
	{
		Name: "capture", Shape: ShapeName, Refers: VariableName, Verbs: []Verb{VerbCall}, Added: true,
		Slot: slot(func(s *Step) any { return &s.Capture }),
		Help: "The string variable or param that takes what the call says, none of which is then shown.",
		Hint: "store what it says, and show none of it", Placeholder: "The variable that takes what it says",
	},
	{
		Name: "join", Shape: ShapeChoice, Choices: joins, Verbs: []Verb{VerbSay}, Added: true,
		Slot: slot(func(s *Step) any { return (*uint8)(&s.Join) }),
		Help: "Makes one line of this and the line before it, the line after it, or both.",
	},
	{
		Name: "who", Shape: ShapeName, Refers: VariableName, Sign: "$", Verbs: []Verb{VerbSay}, Added: true,
		Slot: slot(func(s *Step) any { return &s.Who }),
		Help: "A string $variable that holds the speaker: a character's id or name, or any other name.",
		Hint: "a speaker from a variable", Placeholder: "A $variable that holds the speaker",
	},
	{
		Name: "when", Shape: ShapeRule,
		Slot: slot(func(s *Step) any { return &s.When }),
		Help: "It runs, or is offered, only while this rule holds.",
		Hint: "only while a rule holds", Placeholder: rulePlaceholder,
	},
	{
		Name: "requires", Shape: ShapeRule, Verbs: []Verb{VerbOption}, Slot: stepRule,
		Help: "While this rule fails, the option is shown as locked.",
		Hint: "locked until a rule holds", Placeholder: "A rule. While it fails, the option shows as locked",
	},
	{
		Name: "once", Shape: ShapeFlag,
		Slot: slot(func(s *Step) any { return &s.Once }),
		Help: "At most once in a play.",
		Hint: "at most once in a play",
	},
	{
		Name: "id", Shape: ShapeID,
		Slot: slot(func(s *Step) any { return &s.ID }),
		Help: "A stable identity, unique in the project.",
		Hint: "a stable name", Placeholder: "A stable name, for translations and voice files",
	},
	{
		Name: "tags", Shape: ShapeTags,
		Slot: slot(func(s *Step) any { return &s.Tags }),
		Help: "Handed to the game.",
		Hint: "for the game", Placeholder: "Words for the game, with commas between them",
	},
	{
		Name: "note", Shape: ShapeProse,
		Slot: slot(func(s *Step) any { return &s.Note }),
		Help: "For writers, translators and actors. The game never sees it.",
		Hint: "for writers and actors", Placeholder: "For writers, translators and actors",
	},
	{
		Name: "status", Shape: ShapeStatus, Added: true, MayBeEmpty: true, Help: statusHelp,
		Slot: slot(func(s *Step) any { return &s.Status }),
	},
	{
		Name: "comments", Shape: ShapeComments, Fields: CommentFields, Added: true, Help: commentsHelp,
		Slot: slot(func(s *Step) any { return &s.Comments }),
	},
	{
		Name: "leave", Shape: ShapeFlag, Verbs: []Verb{VerbOption, VerbOffer, VerbOtherwise},
		Slot: slot(func(s *Step) any { return &s.Leave }),
		Help: "It ends a repeating choice.",
		Hint: "it ends the repeating choice",
	},
	{
		Name: "returns", Shape: ShapeFlag, Verbs: []Verb{VerbOffer}, OnByDefault: true, Label: "no return",
		Slot: slot(func(s *Step) any { return &s.Returns }),
		Help: "With false, choosing one of these options leaves the menu's sequence, as a jump does.",
		Hint: "its options leave this sequence, as a jump does",
	},
	{
		Name: "order", Shape: ShapeChoice, Choices: orders, Verbs: []Verb{VerbVary},
		Slot: slot(func(s *Step) any { return (*uint8)(&s.Order) }),
		Help: "How the vary picks among its steps.",
	},
	{
		Name: "repeat", Shape: ShapeFlag, Verbs: []Verb{VerbChoose},
		Slot: slot(func(s *Step) any { return &s.Repeat }),
		Help: "The choice is offered again after each option.",
		Hint: "offer the choice again after each option",
	},
	{
		Name: "then", Shape: ShapeBranch, Verbs: []Verb{VerbIf}, Slot: stepTarget,
		Required: "a list of steps, or a sequence to go to",
		Help:     "Steps, or where to go.",
	},
	{Name: "then", Shape: ShapeSteps, Verbs: []Verb{VerbOption}, Slot: stepSteps, Help: "The steps that follow."},
	{Name: "goto", Shape: ShapeTarget, Verbs: []Verb{VerbOption}, Slot: stepTarget, Help: gotoHelp},
	{Name: "call", Shape: ShapeTarget, Verbs: []Verb{VerbOption}, Slot: stepTarget, Calls: true, Help: callHelp},
	{Name: "jump", Shape: ShapeTarget, Verbs: []Verb{VerbOption}, Slot: stepTarget, Jumps: true, Help: jumpHelp},
	{
		Name: "else", Shape: ShapeBranch, Verbs: []Verb{VerbIf},
		Slot: slot(func(s *Step) any { return &s.Else }),
		Help: "Steps, or where to go.",
		Hint: "steps for when the rule fails",
	},
}

// The members of Step that verbs keep their arguments in.
var (
	stepText   = slot(func(s *Step) any { return &s.Text })
	stepWord   = slot(func(s *Step) any { return &s.Text.Source })
	stepRule   = slot(func(s *Step) any { return &s.Rule })
	stepSet    = slot(func(s *Step) any { return &s.Set })
	stepKeys   = slot(func(s *Step) any { return &s.Keys })
	stepNode   = slot(func(s *Step) any { return &s.Node })
	stepTarget = slot(func(s *Step) any { return &s.Target })
	stepSteps  = slot(func(s *Step) any { return &s.Steps })
)

const (
	gotoHelp        = "A sequence, END or $variable. It clears the call stack."
	callHelp        = "A sequence or $variable to run, and come back from."
	jumpHelp        = "A sequence or $variable to go to. When that ends, the play returns to the callers."
	noteHelp        = "For writers. The game never sees it."
	statusHelp      = "How finished it is: draft, review, final, or any other word."
	commentsHelp    = "For the team. They never reach actors, translators or a game."
	rulePlaceholder = "A rule, such as gold >= 5 and not proud"
)

// Order is how a vary picks among its steps.
type Order uint8

// The orders.
const (
	OrderSequence Order = iota
	OrderCycle
	OrderRandom
	OrderShuffle
)

var orders = []Choice{
	OrderSequence: {"sequence", "One of, in turn"},
	OrderCycle:    {"cycle", "One of, in a cycle"},
	OrderRandom:   {"random", "One of, at random"},
	OrderShuffle:  {"shuffle", "One of, shuffled"},
}

// Join says which of its neighbours a line makes one line with.
type Join uint8

// The joins.
const (
	JoinNone Join = iota
	JoinAfter
	JoinBefore
	JoinBoth
)

var joins = []Choice{
	JoinNone:   {"none", "A line of its own"},
	JoinAfter:  {"after", "The next line continues it"},
	JoinBefore: {"before", "It continues the last line"},
	JoinBoth:   {"both", "It joins the last line and the next"},
}

// Sections declares what a file may hold, in the order in which the studio writes it.
var Sections = Fields{
	{Name: "project", Shape: ShapeFields, Fields: ProjectFields, Help: "The project's own settings."},
	{
		Name: "characters", Shape: ShapeDefinitions, Refers: CharacterName, Fields: CharacterFields,
		Help: "Who speaks. A character's id is the verb of their lines.",
	},
	{Name: "lists", Shape: ShapeLists, Fields: ListItemFields, Help: "Items in an order, for list variables."},
	{
		Name: "variables", Shape: ShapeDefinitions, Refers: VariableName, Fields: VariableFields,
		Help: "The first value fixes a variable's type.",
	},
	{
		Name: "stats", Shape: ShapeDefinitions, Refers: StatName, Fields: StatFields,
		Help: "Numbers that follow from a base and from the effects of nodes.",
	},
	{
		Name: "keys", Shape: ShapeDefinitions, Refers: KeyName, Fields: KeyFields,
		Help: "Keys that are held, external or computed. A grant makes any other.",
	},
	{
		Name: "sequences", Shape: ShapeDefinitions, Refers: SequenceName, Fields: SequenceFields,
		Help: "Named lists of steps.",
	},
	{Name: "trees", Shape: ShapeDefinitions, Refers: TreeName, Fields: TreeFields, Help: "Tech trees and skill trees."},
	{Name: "renamed", Shape: ShapeFields, Fields: RenamedFields, Help: "Old names, for old saves and journals."},
}

// ProjectFields declares the fields of the project section.
var ProjectFields = Fields{
	{Name: "format", Shape: ShapeFormat, Help: "The version of the content format."},
	{
		Name: "title", Shape: ShapeProse, Help: "The project's title.",
		Slot: slot(func(p *Project) any { return &p.Title }),
	},
	{
		Name: "language", Shape: ShapeWord, Help: "The text's language, such as en-GB or de. The default is en.",
		Slot: slot(func(p *Project) any { return &p.Language }),
	},
	{
		Name: "start", Shape: ShapeName, Refers: SequenceName, Help: "The sequence that a play begins with.",
		Slot: slot(func(p *Project) any { return &p.Start }),
	},
	{
		Name: "entries", Shape: ShapeNames, Refers: SequenceName,
		Help: "Other sequences that the game starts by itself.",
		Slot: slot(func(p *Project) any { return &p.Entries }),
	},
	{
		Name: "collapse_spaces", Shape: ShapeFlag,
		Help: "Show several spaces in a row as one, and none at a line's ends.",
		Slot: slot(func(p *Project) any { return &p.CollapsesSpaces }),
	},
	{
		Name: "limits", Shape: ShapeFields, Fields: LimitFields, Help: "When a chain counts as having run away.",
	},
}

// LimitFields declares the fields of a project's limits.
var LimitFields = Fields{
	{
		Name: "depth", Shape: ShapeCount, Most: 10_000,
		Help: "How many sequences deep calls may go. The default is 32.",
		Slot: slot(func(l *Limits) any { return &l.Depth }),
	},
	{
		Name: "steps", Shape: ShapeCount, Most: 100_000_000,
		Help: "How many steps may run with no output. The default is 10000.",
		Slot: slot(func(l *Limits) any { return &l.Steps }),
	},
}

// CharacterFields declares the fields of a character.
var CharacterFields = Fields{
	{
		Name: "name", Shape: ShapeProse, Help: "The name that players see.",
		Slot: slot(func(c *Character) any { return &c.Name }),
	},
	{
		Name: "color", Shape: ShapeColor, Help: "The colour of the name, in quotes.",
		Slot: slot(func(c *Character) any { return &c.Color }),
	},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(c *Character) any { return &c.Note })},
}

// VariableFields declares the fields of a variable. Its first value may also stand alone, in their place.
var VariableFields = Fields{
	{Name: "start", Shape: ShapeValue, Help: "The first value."},
	{
		Name: "type", Shape: ShapeChoice, Help: "The type, where the first value does not show it.",
		Choices: []Choice{
			{Name: "int"}, {Name: "float"}, {Name: "string"}, {Name: "bool"}, {Name: "list"}, {Name: "sequence"},
		},
	},
	{
		Name: "external", Shape: ShapeFlag, Help: "The game sets it.",
		Slot: slot(func(v *Variable) any { return &v.External }),
	},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(v *Variable) any { return &v.Note })},
}

// ParamFields declares the fields of a param. Its default may also stand alone, in their place.
var ParamFields = VariableFields.Where(func(f *Field) bool { return f.Name != "external" })

// StatFields declares the fields of a stat. Its base may also stand alone, in their place.
var StatFields = Fields{
	{
		Name: "base", Shape: ShapeFormula, Help: "Its value before effects: a number, or an expression.",
		Slot: slot(func(s *Stat) any { return &s.Base }),
	},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(s *Stat) any { return &s.Note })},
}

// KeyFields declares the fields of a key.
var KeyFields = Fields{
	{Name: "held", Shape: ShapeFlag, Help: "Held at the start.", Slot: slot(func(k *Key) any { return &k.Held })},
	{
		Name: "external", Shape: ShapeFlag, Help: "The game grants and revokes it.",
		Slot: slot(func(k *Key) any { return &k.External }),
	},
	{
		Name: "computed", Shape: ShapeRule, Help: "Held while this rule holds.",
		Slot: slot(func(k *Key) any { return &k.Computed }),
	},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(k *Key) any { return &k.Note })},
}

// SequenceFields declares the fields of a sequence. Its steps may also stand alone, in their place.
var SequenceFields = Fields{
	{
		Name: "synopsis", Shape: ShapeProse, Help: "What happens in it, in a sentence or two.",
		Slot: slot(func(s *Sequence) any { return &s.Synopsis }),
	},
	{
		Name: "status", Shape: ShapeStatus, MayBeEmpty: true, Help: statusHelp,
		Slot: slot(func(s *Sequence) any { return &s.Status }),
	},
	{
		Name: "color", Shape: ShapeColor, Help: "The colour of its card, in quotes.",
		Slot: slot(func(s *Sequence) any { return &s.Color }),
	},
	{
		Name: "comments", Shape: ShapeComments, Fields: CommentFields, Help: commentsHelp,
		Slot: slot(func(s *Sequence) any { return &s.Comments }),
	},
	{
		Name: "params", Shape: ShapeDefinitions, Refers: VariableName, Fields: ParamFields,
		Help: "Variables that belong to one call. Each value gives the type and the default.",
	},
	{
		Name: "offered_in", Shape: ShapeNames, Refers: SequenceName,
		Help: "The sequences whose first menu gathers this one's options.",
		Slot: slot(func(s *Sequence) any { return &s.OfferedIn }),
	},
	{Name: "steps", Shape: ShapeSteps, Help: "The sequence's steps."},
}

// CommentFields declares the fields of a comment. Its text may also stand alone, in their place.
var CommentFields = Fields{
	commentBy,
	commentText,
	{
		Name: "replies", Shape: ShapeComments, Fields: Fields{commentBy, commentText},
		Help: "The answers to it, the oldest first.",
		Slot: slot(func(c *Comment) any { return &c.Replies }),
	},
}

var (
	commentBy = &Field{
		Name: "by", Shape: ShapeProse, Help: "Who wrote it.", Slot: slot(func(c *Comment) any { return &c.By }),
	}
	commentText = &Field{
		Name: "text", Shape: ShapeProse, Required: "what it says", Help: "What it says.",
		Slot: slot(func(c *Comment) any { return &c.Text }),
	}
)

// TreeFields declares the fields of a tree.
var TreeFields = Fields{
	{Name: "title", Shape: ShapeProse, Help: "The tree's title.", Slot: slot(func(t *Tree) any { return &t.Title })},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(t *Tree) any { return &t.Note })},
	{
		Name: "income", Shape: ShapeAmounts, MayBeNegative: true, Help: "What each turn adds to each variable.",
		Slot: slot(func(t *Tree) any { return &t.Income }),
	},
	{
		Name: "refunds", Shape: ShapeFlag, Help: "The game lets players refund its nodes, so the explorer tries that.",
		Slot: slot(func(t *Tree) any { return &t.Refunds }),
	},
	{
		Name: "groups", Shape: ShapeDefinitions, Refers: GroupName, Fields: GroupFields,
		Help: "Eras, branches or other sets of its nodes, by name.",
	},
	{Name: "nodes", Shape: ShapeDefinitions, Refers: NodeName, Fields: NodeFields, Help: "The tree's nodes, by id."},
}

// GroupFields declares the fields of a group.
var GroupFields = Fields{
	{Name: "title", Shape: ShapeProse, Help: "The group's title.", Slot: slot(func(g *Group) any { return &g.Title })},
	{
		Name: "color", Shape: ShapeColor, Help: "The colour of its cards, in quotes.",
		Slot: slot(func(g *Group) any { return &g.Color }),
	},
	{
		Name: "target", Shape: ShapeTurn, MayBeEmpty: true,
		Help: "The turn in which the median of its nodes should be taken.",
		Slot: slot(func(g *Group) any { return &g.Target }),
	},
	{
		Name: "entered", Shape: ShapeTurn, MayBeEmpty: true,
		Help: "The turn in which the median player should first take any of its nodes.",
		Slot: slot(func(g *Group) any { return &g.Entered }),
	},
}

// NodeFields declares the fields of a node.
var NodeFields = Fields{
	{Name: "title", Shape: ShapeProse, Help: "The node's title.", Slot: slot(func(n *Node) any { return &n.Title })},
	{Name: "note", Shape: ShapeProse, Help: noteHelp, Slot: slot(func(n *Node) any { return &n.Note })},
	{
		Name: "icon", Shape: ShapeIcon, MayBeEmpty: true,
		Help: "The path of a picture in the project, or a short text such as an emoji.",
		Slot: slot(func(n *Node) any { return &n.Icon }),
	},
	{
		Name: "in", Shape: ShapeNames, Refers: GroupName, MayBeEmpty: true, Help: "The groups that it is in.",
		Slot: slot(func(n *Node) any { return &n.Groups }),
	},
	{
		Name: "requires", Shape: ShapeRule, MayBeEmpty: true, Help: "It can be taken while this rule holds.",
		Slot: slot(func(n *Node) any { return &n.Requires }),
	},
	{
		Name: "grants", Shape: ShapeNames, Refers: KeyName, Grants: true, MayBeEmpty: true,
		Help: "The keys that it grants. The default is its own id.",
		Slot: slot(func(n *Node) any { return &n.Grants }),
	},
	{
		Name: "ranks", Shape: ShapeRanks, MayBeEmpty: true,
		Help: "How often it can be taken: a number, or unlimited. The default is 1.",
		Slot: slot(func(n *Node) any { return &n.Ranks }),
	},
	{
		Name: "cost", Shape: ShapeAmounts, MayBeEmpty: true, Help: "What taking it pays.",
		Slot: slot(func(n *Node) any { return &n.Cost }),
	},
	{
		Name: "effects", Shape: ShapeEffects, MayBeEmpty: true,
		Help: "What each rank does to each stat, such as +2, +25% or x1.5.",
		Slot: slot(func(n *Node) any { return &n.Effects }),
	},
	{
		Name: "target", Shape: ShapeTurn, MayBeEmpty: true, Help: "The turn in which the median player should take it.",
		Slot: slot(func(n *Node) any { return &n.Target }),
	},
	{
		Name: "fixed", Shape: ShapeFlag, Help: "Fitting leaves its cost alone.",
		Slot: slot(func(n *Node) any { return &n.Fixed }),
	},
	{
		Name: "data", Shape: ShapeData, MayBeEmpty: true, Help: "Plain data for the game.",
		Slot: slot(func(n *Node) any { return &n.Data }),
	},
}

// RenamedFields declares the lists of the renamed section.
var RenamedFields = Fields{
	{Name: "sequences", Shape: ShapeRenames, Refers: SequenceName, Help: "Old name: new name."},
	{Name: "variables", Shape: ShapeRenames, Refers: VariableName, Help: "Old name: new name."},
	{Name: "keys", Shape: ShapeRenames, Refers: KeyName, Help: "Old name: new name."},
	{Name: "nodes", Shape: ShapeRenames, Refers: NodeName, Help: "Old name: new name."},
	{Name: "stats", Shape: ShapeRenames, Refers: StatName, Help: "Old name: new name."},
	{Name: "groups", Shape: ShapeRenames, Refers: GroupName, Help: "Old name: new name."},
	{Name: "trees", Shape: ShapeRenames, Refers: TreeName, Help: "Old name: new name."},
	{Name: "lists", Shape: ShapeRenames, Refers: ListName, Help: "Old name: new name."},
	{Name: "items", Shape: ShapeRenames, Refers: ItemName, Help: "Old name: new name."},
	{Name: "params", Shape: ShapeRenames, Refers: ParamName, Help: "As in haggle.price: haggle.cost."},
}

package yarn_test

import (
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/ir/irtest"
	"github.com/plotloom/plotloom/editor/exchange/yarn"
)

var reader = irtest.Reader(yarn.Read)

// script makes a node Start of the body, whose first line is line 3. “=== Name” starts another node.
func script(body string) string {
	nodes := strings.Split("Start\n"+body, "\n=== ")
	for i, node := range nodes {
		headers, lines, _ := strings.Cut(node, "\n")
		nodes[i] = "title: " + strings.ReplaceAll(headers, "; ", "\n") + "\n---\n" + lines + "\n===\n"
	}
	return strings.Join(nodes, "")
}

func longChain(arms int) string {
	text := "<<set $n to 9>>\n<<if $n < 0>>\nNone"
	for i := range arms {
		text += "\n<<elseif $n < " + strings.Repeat("1 + ", i) + "1>>\n<<set $n to 0>>\nArm " + string(rune('a'+i%26))
	}
	return text + "\n<<else>>\nElse\n<<endif>>"
}

var plays = []struct{ name, body, inputs, want string }{
	{
		"speakers", "Old Tom: Well: no.\nIt is 10:30.\nNote\\: this\nWhen:Now\nOptions:\nsay: hi", "",
		"Old Tom> Well: no.|It is 10:30.|Note: this|When> Now|Options:|say> hi",
	},
	{
		"text stays text", "No\n007\n~\n*sighs* & \\{waves\\} \\#1 \\\\ a\\/\\/b\n\"Hi,\" she said\n- x", "",
		`No|007|~|*sighs* & {waves} #1 \ a//b|"Hi," she said|- x`,
	},
	{
		"options", "-> A\n  a\n\n  -> A1\n    a1\n  -> A2 <<if false>>\n// a remark\n-> Tom: B\nafter", "1 1",
		"[A, Tom: B]|a|[A1]|a1|after",
	},
	{"a blank line ends a group of options", "-> A\n\n-> B", "1", "[A]|[B]"},
	{"options in an if in an option", "-> A\n  <<if true>>\n  -> X\n  -> Y\n  <<endif>>\n-> B", "1", "[A, B]|[X, Y]"},
	{
		"and and or bind alike",
		"{true or true and false} {not true == false} {true xor true} {1 - (2 - 3)} {-(1 + 1) * 2}", "",
		"false true false 2 -4",
	},
	{
		"numbers are floats", "<<set $n to 7>>\n<<set $n /= 2>>\n{$n}\n<<set $n to 7>>\n<<set $n %= 4>>\n{$n}", "",
		"3.5|3",
	},
	{
		"built-in functions", "{round(2.5)} {round(3.5)} {round(-2.6)} {round_places(1.236, " +
			"2)} {int(-2.7)} {inc(1.5)} {inc(2)} {dec(2)} {decimal(4.5)} {max(1, 2)} {number(\"3\") + 1} {bool(0)}", "",
		"2 4 -3 1.24 -2 2 3 1 0.5 2 4 false",
	},
	{
		"rolls", "<<if dice(1) == 1 and random() < 1>>\n{random_range(4, 4)} {int(random_range(2, 2) / 2)}\n<<endif>>",
		"", "4 1",
	},
	{
		"a roll between sums", "<<declare $a = 10>>\n{random_range_float($a + 5, 15)} {random_range_float(7, $a - 3)}",
		"", "15 7",
	},
	{"a number in a joined text", `{"Day " + string(2) + "!"}`, "", "Day 2!"},
	{
		"commands", "<<set $n to 2>><<walk Tom \"far away\" 1.5 {$n} x{$n} 007 true>>\n<<set-up>>\n" +
			"<<call ring($n + 1, \"}\")>>", "", `walk["Tom","far away",1.5,2,"x2","007",true]|set-up[]|ring[3,"}"]`,
	},
	{
		"a function is asked only if its arm is reached",
		"<<if has(\"key\")>>\nA\n<<elseif level() > 2>>\nB\n<<elseif never()>>\n<<endif>>", "=false =3",
		`has["key"]|level[]|B`,
	},
	{"each option has its own answer", "-> A <<if can(1)>>\n-> B <<if can(2)>>", "=false =true", "can[1]|can[2]|[B]"},
	{"a line that is skipped asks nothing", "{name()} <<if false>>\nend", "", "end"},
	{"a long chain runs one arm", longChain(150), "", "Arm j"},
	{
		"once", "<<once>>\nA\n<<else>>\nB\n<<endonce>>\nC <<once>>\n<<once if $x>>\nD\n<<endonce>>\n<<set $x to true>>",
		"Start Start", "A|C|B|D|B",
	},
	{"a line group takes turns", "=> A\n  a\n=> B", "Start Start", "A|a|B|A|a"},
	{
		"a line group puts the unseen and the particular first",
		"=> A\n=> B <<if $x>>\n=> C <<once>>\n<<set $x to true>>", "Start Start Start Start", "C|B|A|B|A",
	},
	{
		"node groups", "<<detour G>>\n{has_any_content(\"H\")}\n=== G; when: always\nA\n=== G; when: once\n" +
			"B {visited_count(\"G\")}\n=== H; when: $no\nC", "Start Start", "B 0|false|A|false|A|false",
	},
	{"detours and stop", "<<detour B>>\nback\n<<stop>>\nnever\n=== B\nb\n<<return>>\nnever", "", "b|back"},
	{
		"a visit counts on leaving", "{visited_count(\"Start\")}\n<<detour B>>\n=== B\n{visited_count(\"Start\")}\n" +
			"<<jump C>>\n=== C\n{visited_count(\"Start\")}", "B Start", "0|0|1|1|1|1|1|2",
	},
	{
		"a smart variable that reads visits",
		"<<declare $met = visited(\"Start\")>>\n{$met}\n<<jump B>>\n=== B\n{$met}", "", "false|true",
	},
	{"a smart number", "<<declare $n = 2>>\n<<declare $twice = $n + $n>>\n<<set $n to 5>>\n{$twice * 2}", "", "20"},
	{
		"enums", "<<enum A>>\n<<case X = 5>>\n<<case Y = 7>>\n<<endenum>>\n<<enum B>>\n<<case Y = \"why\">>\n" +
			"<<endenum>>\n<<declare $a = A.X>>\n<<declare $b = .Y as B>>\n<<set $a to .Y>>\n" +
			"{$a} {$a == .Y} {$b} {number($a) + 1}", "", "7 true why 8",
	},
	{"a variable that is a target", "<<declare $to = \"\">>\n<<set $to to \"B\">>\n<<jump {$to}>>\n=== B\nb", "", "b"},
	{
		"a target that is also shown",
		"<<set $to to \"B\">>\n{$to}\n<<detour {$to + \"2\"}>>\n<<jump {$to}>>\n=== B\nb\n=== B2\nb2", "", "B|b2|b",
	},
	{"a node called END", "<<jump END>>\n=== END\nthe end", "", "the end"},
	{"a reserved word as a variable", "<<set $has to 1>>\n{$has}", "", "1"},
	{
		"markup", "[b]Tom[/b]: [wave size=2]Hi[/] [pause/] there [nomarkup][b][/nomarkup] [not a tag]", "",
		"Tom> Hi there [b] [not a tag]",
	},
	{
		"plurals", "<<set $n += 1>>\n[plural value={$n} one=\"a pie\" other=\"% pies\"/], " +
			"[ordinal value={$n} one=\"%st\" two=\"%nd\" other=\"%th\"/]", "Start", "a pie, 1st|2 pies, 2nd",
	},
	{
		"select", "<<set $g to \"f\">>\n-> [select value={$g} m=\"he\" f=\"she\" other=they /] [plural " +
			"value={dice(1)} one=\"is\" other=\"are\"/]", "", "[she is]",
	},
}

func TestScriptsPlayAsInYarn(t *testing.T) {
	for _, c := range plays {
		t.Run(c.name, func(t *testing.T) {
			r := reader.Import(script(c.body))
			if got := r.Play(t, strings.Fields(c.inputs)...); got != c.want || r.Lines(ir.NotImported) != nil {
				t.Errorf("got  %s\nwant %s\n%v\n%s", got, c.want, r.Problems, r.YAML())
			}
		})
	}
}

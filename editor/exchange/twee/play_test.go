package twee_test

import (
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/ir/irtest"
	"github.com/plotloom/plotloom/editor/exchange/twee"
)

var reader = irtest.Reader(twee.Read)

// story makes a passage A of the body, whose first line is line 4, and adds a passage B.
func story(format, body string) string {
	return `:: StoryData` + "\n" + `{"format": "` + format + `", "start": "A"}` + "\n:: A\n" + body + "\n:: B\nThere.\n"
}

// plays have the same story in Harlowe and in SugarCube, where both can tell it.
var plays = []struct{ name, harlowe, sugarCube, inputs, want string }{
	{
		"links", "Go [[B]] now.\n\n[[one|B]] | [[two->B]]\n* [[B<-three]]",
		"Go [[B]] now.\n\n[[one|B]] | [[two->B]]\n* [[B<-three]]", "4", "Go B now.|[B, one, two, three]|There.",
	},
	{
		"text stays text", "No\n\n007\n\nWell: `{x}` costs $5 &amp; 2 * 3, a_b _so_\n\\::x",
		"No\n\n007\n\nWell: {x} costs $$5 &amp; 2 * 3, a_b _so_\n\\::x", "",
		"No|007|Well: {x} costs $5 & 2 * 3, a_b _so_|::x",
	},
	{
		"styling",
		"# ''Big'' //news// (text-colour: red)+(font: 'A')[at] **https://a.b/c**<br><img src='x'><b>End</b>\n---",
		"!''Big'' //news// @@color:red;at@@ __https://a.b/c__<br>[img[x.png]]<b>End</b>\n----", "",
		"Big news at https://a.b/c|End",
	},
	{"joined lines", "{a\n  b} c\\\nd<!-- x -->", "<<nobr>>a\n  b<</nobr>> c\\\nd/* x */", "", "a b cd"},
	{
		"arithmetic", "(set: $a to 7, $b to it + 1)(put: $a / 2 into $c)(set: $a += 1)$a $b $c (print: " +
			"$a % 3) (round: -2.5) (max: 1, 5, 2)", "<<set $a to 7, $b++>><<set $c = $a / 2; $a += 1>>$a $b $c " +
			"<<print $a % 3>> <<= Math.round(-2.5)>> <<- Math.max(1, 5, 2)>>", "", "8 1 3.5 2 -2 5",
	},
	{
		"else-if", "(set: $n to 2)\n(if: $n is 1)[one]\n(else-if: $n > 1 and < 3)[two\n\nmore]\n(else:)[many]",
		"<<set $n to 2>>\n<<if $n is 1>>one\n<<elseif $n gt 1 and $n lt 3>>two\n\nmore<<else>>many<<endif>>",
		"", "two|more",
	},
	{
		"and and or", "(if: true or true and false)[no](else:)[yes]",
		"<<if true or true and false>>yes<<else>>no<</if>>", "", "yes",
	},
	{
		"a short comparison", "(set: $n to 2)(if: $n is 1 or 2)[a]\n(unless: $n is not 2)[b]",
		"<<set $n to 2>><<if $n>>a<</if>>\n<<if !$s>>b<</if>><<set $s to 'x'>>", "", "a|b",
	},
	{"an else that stands apart", "(if: false)[a]\nmiddle\n(else:)[b]", "", "", "middle|b"},
	{
		"a choice of words",
		"(set: $n to it + 1)You see (if: $n > 1)[$n cats](else:)[a cat] (if: $n > 1)[now] here.\n[[A]]",
		"<<set $n++>>You see <<if $n gt 1>>$n cats<<else>>a cat<</if>> <<if $n gt 1>>now<</if>> here.\n[[A]]", "1",
		"You see a cat here.|[A]|You see 2 cats now here.|[A]",
	},
	{
		"a set in a line", "(set: $n to 1)Was $n,(set: $n to 2) is $n.", "<<set $n to 1>>Was $n,<<set $n to 2>> is $n.",
		"", "Was 1,|is 2.",
	},
	{
		"a link under a rule", "(if: $key)[[[Open->B]]](else:)[ [[Knock->B]] ]",
		"<<if $key>>[[Open->B]]<<else>>[[Knock->B]]<</if>>", "", "[Knock]",
	},
	{
		"a link under a rule that then fails", "(if: not $seen)[(set: $seen to true)[[First->A]]]\n[[B]]",
		"<<if not $seen>><<set $seen to true>>[[First->A]]<</if>>\n[[B]]", "1", "[First, B]|[B]",
	},
	{
		"a link that sets", `(link: "Pay")[(set: $n to 5)(go-to: "C")](link-goto: "Go", "B")` + "\n:: C\n$n",
		`[[Pay|C][$n to 5]]<<link "Go" "B">><</link>>` + "\n:: C\n$n", "1", "[Pay, Go]|5",
	},
	{
		"a link that reveals", `(link: "Look")[A door. [[Open->B]]] [[Leave->B]]`,
		`<<linkreplace "Look">>A door. [[Open->B]]<</linkreplace>> <<button [[Leave|B]]>><</button>>`, "1 1",
		"[Look, Leave]|A door. Open|[Open, Leave]|There.",
	},
	{"include", "(display: 'B')\nBack.", "<<include 'B'>>\nBack.", "", "There.|Back."},
	{
		"included links join the choice", "(display: 'Menu')\nText.\n[[B]]\n:: Menu\n[[Map->B]]",
		"<<include [[Menu]]>>\nText.\n[[B]]\n:: Menu\n[[Map->B]]", "", "Text.|[Map, B]",
	},
	{
		"a variable as a target", "(set: $to to 'B')(goto: $to)Never.",
		"<<set $to to 'B'>><<goto $to>>Never.", "", "There.",
	},
	{"sets after a goto", "", "<<if true>><<goto C>><</if>>Never.<<set $n to 4>>\n:: C\n$n", "", "4"},
	{
		"startup", "$n(set: $n to it + 1)\n[[A]]\n:: Init [startup]\n(set: $m to 2)(set: $n to $m * 2)",
		"$n<<set $n++>>\n[[A]]\n:: StoryInit\n<<set $m to 2>><<set $n to $m * 2>>", "1", "4|[A]|5|[A]",
	},
	{
		"headers and footers", "(display: 'B')\n[[B]]\n:: H [header]\nTop\n:: F [footer]\n[[Home->A]]",
		"<<include 'B'>>\n[[B]]\n:: PassageHeader\nTop\n:: PassageFooter\n[[Home->A]]", "1",
		"Top|There.|[B, Home]|Top|There.|[Home]",
	},
	{
		"visits", "(print: visits) (if: (history:) contains 'A')[again]\n[[A]]",
		"<<= visited()>> <<if visited('A') gt 1>>again<</if>>\n[[A]]", "1", "1|[A]|2 again|[A]",
	},
	{
		"lists", "(set: $bag to (a: 'rope'))(set: $bag to it + (a: 'key'))(set: $bag -= (a: 'rope'))(if: " +
			"'key' is in $bag and $bag does not contain 'rope')[yes]", "<<set $bag to ['rope']>><<run " +
			"$bag.push('key')>><<run $bag.delete('rope')>><<if $bag.includes('key') and not " +
			"$bag.includes('rope')>>yes<</if>>", "", "yes",
	},
	{
		"objects", "(set: $me to (dm: 'hp', 3))(set: $me's hp to it - 1)(print: $me's hp)",
		"<<set $me to {hp: 3}>><<set $me.hp -= 1>>$me.hp", "", "2",
	},
	{
		"rolls", "(set: $n to (random: 3, 3))$n (either: 'a', 'a', 'a')\n(goto: (either: 'B', 'B'))",
		"<<set $n to random(3, 3)>>$n <<= either('a', 'a', 'a')>>\n<<goto `either('B', 'B')`>>", "", "3 a|There.",
	},
	{"switch", "", "<<set $c to 'b'>><<switch $c>><<case 'a' 'b'>>ab<<case 'c'>>c<<default>>d<</switch>>", "", "ab"},
	{"a printed text with a number", "(print: 'n' + (str: 1 + 1))", "<<print 'n' + (1 + 1)>>", "", "n2"},
	{"a stray bracket", "Sad :[ [[B]]", "Sad :[ [[B]]", "", "Sad :[ B|[B]"},
	{
		"names that look like values", "(if: true)[(goto: 'null')]\n:: null\n[[1]]\n:: 1\n[[~]]\n:: ~\ntrue", "", "1 1",
		"[1]|[~]|true",
	},
	{
		"odd names", "[[END]]\n:: END\n[[go->a {b}]]\n:: a \\{b\\} [x] {\"position\":\"1,1\"}\nHere.", "", "1 1",
		"[END]|[go]|Here.",
	},
}

func TestStoriesPlayAsInTwine(t *testing.T) {
	for _, c := range plays {
		for format, body := range map[string]string{"Harlowe": c.harlowe, "SugarCube": c.sugarCube} {
			if body == "" {
				continue
			}
			t.Run(format+"/"+c.name, func(t *testing.T) {
				r := reader.Import(story(format, body))
				if got := r.Play(t, strings.Fields(c.inputs)...); got != c.want || r.Lines(ir.NotImported) != nil {
					t.Errorf("got  %s\nwant %s\n%v\n%s", got, c.want, r.Problems, r.YAML())
				}
			})
		}
	}
}

package source

import "strings"

// Inline writes a value on one line, in brackets and braces, as YAML that reads back the same.
func (n *Node) Inline() string {
	if n.Kind != List && n.Kind != Map {
		if n.Quoted || strings.ContainsAny(n.Text, ",[]{}?:#\n") {
			return Quote(n.Text)
		}
		return n.Text
	}
	var parts []string
	for key, value := range n.Pairs() {
		parts = append(parts, key.Inline()+": "+value.Inline())
	}
	if n.Kind == Map {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	for i := range n.Items {
		parts = append(parts, n.Items[i].Inline())
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

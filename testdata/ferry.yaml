characters:
  ferryman: {name: The Ferryman}
variables: {gold: 50, pack: [rope], throw: 0}
keys:
  pass: {external: true}
trees:
  boats:
    nodes:
      oar: {cost: {gold: 5}}
      sail: {requires: oar and not pass, cost: {gold: 99}}
      raft: {requires: oar or pass}
sequences:
  dock:
    - ferryman: Forty for the crossing.
      id: fare
      tags: [gruff]
    - choose:
        - {text: Haggle., goto: haggle}
        - {text: Pay., when: gold >= 40, goto: cross}
        - {text: Show a pass., requires: pass, goto: cross}
  haggle:
    - {ask: dice, with: {sides: 6}, into: throw}
    - set: gold += throw
    - set: pack += "coin"
    - goto: dock
  cross:
    - set: gold -= 40
    - {do: splash, with: {size: 2}}
    - say: You land with {gold}.

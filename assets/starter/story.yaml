# Edit this file in the studio or in any text editor: each sees the other's changes.
project:
  format: 1
  title: New story
  start: gate

# A character's id is also how you give them a line, as in "keeper: Hello."
characters:
  keeper:
    name: The Keeper
    color: "#6ea8fe"

# The first value fixes a variable's type.
variables:
  coins: 5

# A sequence is a list of steps. Each one is a card in the flow graph.
sequences:
  gate:
    - keeper: The gate is locked. What will you do?
    - choose:
        - text: Look for another way.
          goto: workshop
        # Until its rule holds, this option is shown as locked.
        - text: Pick the lock.
          requires: lockpicking
          goto: garden

  workshop:
    # Braces insert a value.
    - say: A tinker gives lessons here. You have {coins} coins.
    - choose:
        - text: Learn tinkering.
          when: can_take("tinkering")
          then:
            - take: tinkering
        - text: Learn to pick locks.
          when: can_take("lockpicking")
          then:
            - take: lockpicking
        - text: Go back to the gate.
          goto: gate
      repeat: true

  garden:
    - say: The lock clicks. Your story starts on the other side.
    - goto: END

# Taking a node pays its cost and grants a key of the same name, which rules can
# read. The edges of the tree are drawn from what each node requires.
trees:
  skills:
    title: Skills
    nodes:
      tinkering:
        title: Tinkering
        cost: {coins: 2}
      lockpicking:
        title: Lockpicking
        requires: tinkering
        cost: {coins: 3}
      clockwork:
        title: Clockwork
        note: Nothing reads this key yet. What should it open?
        requires: tinkering
        cost: {coins: 3}

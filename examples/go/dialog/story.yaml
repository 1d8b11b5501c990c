characters:
  guard: {name: The Guard}

variables:
  pips: 0

sequences:
  start:
    - guard: Beat a three, and you may pass.
      id: dare
    - choose:
        - text: Throw the die.
          id: throw
    - ask: throw_die
      with: {sides: 6}
      into: pips
    - if: pips > 3
      then:
        - guard: A {pips}. In you go.
          id: won
        - do: open_gate
      else:
        - guard: Only {pips}. Come back tomorrow.
          id: lost

# The Drowned Bell: who is in it, and what it remembers.
# The story runs through village.yaml, harbour.yaml and deep.yaml, in that order.
project:
  format: 1
  title: The Drowned Bell
  start: causeway
  entries: [gulls]

characters:
  pim:
    name: Pim
    color: "#f2c14e"
  reeve:
    name: Reeve Askew
    color: "#d393f0"
  dorcas:
    name: Dorcas Pell
    color: "#f08f7a"
  jory:
    name: Jory
    color: "#5fd394"
  lisle:
    name: Mr Lisle
    color: "#8fb4ff"
  abel:
    name: The Ringer
    color: "#6fdbe0"

variables:
  coins: 6
  hours:
    start: 18
    note: Working hours left before the ebb. Lessons cost them; talk is free.
  pack: [tuning fork]
  walkers: 4
  air:
    start: 2
    note: How many things you can do under water.
  fathoms: 7.5
  stake: 0
  throw: 0
  name: Founder
  confessed: false
  last_place:
    type: sequence
    start: village
    note: Where you go back to if you let the carrier leave without you.
  wind:
    start: 3
    external: true
    note: The game's weather sets this, from 0 to 12.

# Only these three kinds of key are declared. Steps and nodes introduce the rest.
keys:
  apprentice:
    held: true
  letter:
    held: true
  rain:
    external: true
  has_boat:
    computed: pilotage or jory_rows
  knows_the_way:
    computed: lamp or soundings

project:
  format: 1
  title: The Lock Keeper
  start: gate
  entries: [bark]

characters:
  keeper: {name: The Keeper, color: "#6ea8fe"}

variables:
  coins: 12
  level: 1.5
  hero: Ada
  paid: false
  pack: [rope]
  back: {type: sequence, start: gate}
  throw: {start: 0, external: true}

keys:
  stranger: {held: true}
  night: {external: true}
  rich: {computed: coins >= 20}

sequences:
  gate:
    - keeper: Ten coins, {hero}.
      id: toll
      tags: [gruff]
      note: He has said it all day.
    - vary:
        - say: The water is still.
          id: d6scfndp
        - say: The water rises.
          id: wcxsvrgz
      order: cycle
    - choose:
        - text: Throw dice for it.
          id: dice
          once: true
          call: dice
        - text: Pay.
          id: pay
          requires: coins >= 10
          leave: true
          then:
            - set: coins -= 10
            - set: paid = true
        - text: Work the gate yourself.
          id: work
          when: can_take("winding") and not rich
          then:
            - take: winding
            - revoke: stranger
      repeat: true
    - if: paid
      then:
        - do: open
          with: {speed: "{level}"}
      else: $back
    - goto: END

  dice:
    - ask: throw
      with: {sides: 6}
      into: throw
    - set: coins += throw + random(1, 1000) % 3
    - set: pack += "die"
    - grant: gambler
    - return

  bark:
    - say: A heron lands.
      when: night or gambler
      id: q3ph9zjh

trees:
  crafts:
    title: Lock crafts
    income: {coins: 2}
    nodes:
      winding: {title: Winding, cost: {coins: 1}}
      sluices: {requires: winding and not stranger, grants: [sluices, keeper_friend], data: {flow: 2}}

renamed:
  sequences: {lock: gate}

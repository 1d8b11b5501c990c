# Act three: Low Harne, and the four endings.
sequences:
  descent:
    - do: scene
      with: {place: low_harne, depth: "{fathoms}"}
    - take: deep_work
    - when: diving
      set: air += 3
    - when: deep_work
      set: air += 2
    - say: Green, then brown, then a colour like the inside of a bottle. The ebb carries you wide of the tower, and sets you down in a street.
    - when: deep_work
      say: Your heart slows. Everything you have learned turns out to be one thing.
    - if: not knows_the_way
      then:
        - say: With no lamp and no chart, you waste a long moment learning which way is uphill.
        - set: air -= 1
    - goto: church_street

  church_street:
    - say: Every door is shut. Nobody had time to open one.
    - say: You have air for {air} {select(air == 1, "thing", "things")}, and you must still reach the tower.
    - choose:
        - text: Look in at a window.
          when: air > 0
          once: true
          then:
            - say: A table laid for breakfast, the night before, by someone who liked to be ahead.
            - call: breath
        - text: Follow the footprints in the silt.
          when: air > 0
          once: true
          then:
            - say: The {walkers} who walked are sitting in the church porch in their nightclothes. They have left room on the bench.
            - grant: saw_the_walkers
            - call: breath
        - text: Find the Pells' house.
          when: pells_word and air > 0
          once: true
          then:
            - say: One door stands open after all. His boots are inside it. He ran barefoot.
            - grant: found_boots
            - set: pack += "boots"
            - call: breath
        - text: Make for the tower.
          leave: true
      repeat: true
    - if: air > 0
      then: belfry
      else: hauled_up

  breath:
    - set: air -= 1
    - when: air <= 0
      return:
    - if: air == 1
      then:
        - say: Sparks swim at the edge of things. It is the tower now, or never.
      else:
        - vary:
            - say: A bubble wobbles off towards the world.
            - say: The cold takes another inch.
          order: cycle

  hauled_up:
    - say: The street tilts, and goes small. Some part of you that has no interest in bells is already climbing the line.
    - say: You lie in the bottom of the boat and cough. By the time you can stand, the tide has turned for another year.
    - goto: ending_road

  belfry:
    - say: Halfway up the stair your head comes out into air. It is thirty years old, and smells of lamp oil.
    - say: A barefoot man is hauling on a rope. Above him the bell swings up, and over, and says nothing.
      id: the_ringer
      tags: [close_up]
    - abel: Who's that? I can't stop. Give us your name.
      note: Twenty-two. Out of breath, and very polite.
    - ask: name
      with:
        prompt: What is your name?
      into: name
    - when: name == ""
      set: name = "Founder"
    - abel: There's water over the wall, {name}. I'm ringing as hard as I can, and they're not coming. Is it me? Am I doing it wrong?
    - goto: the_rope

  the_rope:
    - choose:
        - text: It isn't you. It never was.
          once: true
          then:
            - abel: Kind of you. I'll keep on, though, in case.
        - text: They are coming, Abel. It's killing them.
          when: saw_the_walkers or carried_pim
          once: true
          then:
            - abel: But if I stop, nobody's been warned. I only need the one good stroke.
        - text: Dorcas saw your lamp. She has always said so.
          when: pells_word
          once: true
          then:
            - abel: She got up the hill? Oh, well done, Dor.
            - grant: told_of_dorcas
        - text: Hang the tongue in the bell.
          id: hang_the_tongue
          requires: tongue and hanging and diving
          goto: ending_rung
        - text: Rig the casks, and take the bell from him.
          requires: lifting
          goto: ending_spoons
        - text: Give me the rope. I'll take a turn.
          id: take_the_rope
          goto: ending_relieved
        - text: Back away down the stair.
          goto: hauled_up
      repeat: true

  ending_rung:
    - say: Strap, pin, wedge. You drop flat, and tell him to pull.
    - revoke: tongue
    - set: pack -= "clapper"
    - do: toll
      with: {strokes: 1, heard: awake}
      tags: [audio]
    - say: The whole bay jumps like a struck plate. In High Harne, wide awake, everyone hears the flood bell, and stays on the hill.
    - abel: There. That'll fetch them.
    - if: alls_well
      then:
        - say: You put your hands above his and ring three, a rest, and one. By the last stroke you are ringing alone.
      else:
        - say: He lets go, and looks at his hands. Then there is only the rope, swinging.
    - if: reeves_promise
      then:
        - say: The reeve tells them on Sunday, standing. On Monday she is at the chapel wall with a chisel, putting it back.
      else:
        - say: Nobody says much. But they all heard him, and by spring there is a new name between Parr and Penny.
    - when: found_boots
      dorcas: Thirty years I've been telling him he'd catch his death. Put them by the stove.
    - say: Harne sleeps until noon.
      tags: [ending]
    - goto: END

  ending_spoons:
    - say: The casks fill. The bell goes up through the rotten roof, and the rope runs out through his hands.
    - abel: Wait. I haven't told them yet.
    - set: coins += 90
    - lisle: Your tenth, {name}. And the village is sleeping beautifully. I do like it when everyone gains.
    - say: It makes nine thousand spoons. They sell all over the country.
    - say: Years later, far inland, you wake in a wet field among strangers in nightclothes. You are all facing the same way.
      tags: [ending]
    - goto: END

  ending_relieved:
    - abel: Would you? Only for a minute. Don't let her stop.
    - say: He sits down on the top stair. He is asleep before he has finished fading.
    - when: told_of_dorcas
      say: Up in the net loft, Dorcas Pell lifts her head, and says good night.
    - say: You let the bell slow, and stand. But she is balanced mouth upward, and wants to fall. Someone will have to hold her.
    - say: Nobody walks again. They cut {name} into the chapel wall, and Pim sees to the spelling.
    - say: It is not heavy. It is only for a minute.
      tags: [ending]
    - goto: END

  ending_road:
    - say: The cart climbs away from the sea. Pim is at the milestone, with a thicker rope.
    - pim: Is it mended?
    - choose:
        - text: Not yet.
          then:
            - pim: That's all right. I'm getting good at staying up.
        - text: Give her your tuning fork.
          then:
            - set: pack -= "tuning fork"
            - say: She strikes it on the stone and holds it to her ear, to have something else to listen to.
    - say: You become a sound enough founder. You never take work near the coast, and you sleep with the door bolted from outside.
      tags: [ending]
    - goto: END

# Act two: the quay, on the day of the ebb.
sequences:
  quay:
    - set: last_place = sequence("quay")
    - once: true
      say: Morning. Half a mile out, a weathercock stands on the water like a wading bird.
    - when: rain
      say: Rain has rubbed out the far side of the bay.
    - choose:
        - text: Talk to the man who is whistling.
          when: visits("slipway") == 0
          call: slipway
        - text: Find Jory on the slipway.
          when: visits("slipway") > 0
          call: slipway
        - text: Knock at the Salvage Guild's shed.
          call: guild_shed
        - text: Join the dice behind the smokehouse.
          when: coins > 0 and visits("dice") < 3
          call: dice
        - text: Walk back up to the village.
          goto: village
        - text: Ask about the carrier's cart.
          goto: carrier
        - text: Wait for the ebb, and put out.
          id: put_out
          note: The point of no return.
          requires: has_boat
          goto: crossing
      repeat: true

  slipway:
    - vary:
        - jory: Jory Askew, the reeve's disappointment. Lovely morning! Sorry. I'm told that's annoying.
          note: Thirty, and the only rested face in Harne.
        - jory: Back again! You look dreadful.
    - choose:
        - text: Don't you hear the bell?
          once: true
          then:
            - jory: Never once. I'm a wonderful sleeper. Mother says it's the one thing she got right.
        - text: Will you row me out at the ebb?
          once: true
          then:
            - jory: Try and stop me. I was christened in that church, and I've only ever seen the roof.
            - grant: jory_rows
        - text: Teach me the bay.
          call: boat_lessons
        - text: Teach me to go under it.
          call: water_lessons
        - text: Your mother has something to tell you.
          when: confessed
          once: true
          then:
            - jory: About the doorstop? I cut my teeth on that herring. I worked it out when I was twelve.
            - jory: Sixty-one people, for a nap. I thought I had better enjoy myself.
              note: The only time he is not smiling.
            - grant: jory_knows
        - text: Until later.
          leave: true
      repeat: true

  boat_lessons:
    - jory: By my thumb you've {hours} {select(hours == 1, "hour", "hours")} in hand.
    - choose:
        - text: Rowing. (1 hour)
          when: not rowing
          requires: can_take("rowing")
          then:
            - take: rowing
            - jory: Both oars, ideally. There!
        - text: The tides. (1 coin, 1 hour)
          when: not tides
          requires: can_take("tides")
          then:
            - take: tides
            - jory: When the weathercock shows his feet, that's dead low. The coin's for the almanac. I dropped mine in.
        - text: Soundings. (1 hour)
          when: not soundings
          requires: knots and rowing and hours >= 1
          then:
            - take: soundings
            - say: The lead comes up with sand, then sand, then a chip of blue plate. You mark Church Street on the chart.
        - text: Crossing the bar alone. (1 hour)
          when: rowing and not pilotage
          requires: can_take("pilotage")
          then:
            - take: pilotage
            - jory: Keep the chapel over the smokehouse, and you won't need me at all. What a horrible thought.
        - text: That will do.
          leave: true
      repeat: true

  water_lessons:
    - when: guild_papers
      jory: You've signed with Lisle, so I can't show you the stone. Not drowning is free to all.
    - choose:
        - text: Swimming. (1 hour)
          when: not swimming
          requires: can_take("swimming")
          then:
            - take: swimming
            - say: He explains the theory, and pushes you off the slip.
        - text: Holding my breath. (2 hours)
          when: swimming and not long_breath
          requires: can_take("long_breath")
          then:
            - take: long_breath
            - jory: Your chest will say you're dying. It's only an opinion.
        - text: Diving with the stone. (2 hours)
          when: not stone_diving
          requires: long_breath and pells_word and not guild_papers and hours >= 2
          then:
            - take: stone_diving
            - jory: Dorcas sent you? She's never sent me anything but looks. Hug it, fall in, and pull twice when you miss me.
        - text: I'm cold enough.
          leave: true
      repeat: true

  guild_shed:
    - grant: met_lisle
    - when: stone_diving
      lisle: You have been seen embracing a rock. The Guild cannot insure that. Good day.
    - when: stone_diving
      return:
    - vary:
        - lisle: Lisle, for the Guild. They see a haunting. I see eleven hundredweight of bronze in a damp location.
          note: Gentle, tidy and entirely sincere.
        - lisle: Do come in. Drip on the mat.
    - choose:
        - text: What would you do with the bell?
          once: true
          then:
            - lisle: Spoons, chiefly. Nobody was ever led into the sea by a spoon.
        - text: Sign the Guild's papers. (5 coins)
          when: not guild_papers
          requires: can_take("guild_papers")
          then:
            - take: guild_papers
            - lisle: Here, and here. That line is for next of kin. It is the merest formality, but do print.
        - text: Learn the helmet. (2 coins, 2 hours)
          when: guild_papers and not helmet
          requires: (splicing or smithing) and coins >= 2 and hours >= 2
          then:
            - take: helmet
            - say: It smells of pennies and of the last man. Lisle's boy will come along to work the pump.
        - text: Hire a lamp. (2 coins, 1 hour)
          when: guild_papers and not lamp
          requires: can_take("lamp")
          then:
            - take: lamp
            - set: pack += "lamp"
            - lisle: The hour is for the form.
        - text: Learn to rig lifting casks. (2 coins, 2 hours)
          when: helmet and not lifting
          requires: can_take("lifting")
          then:
            - take: lifting
            - lisle: Everything wants to come up, you know. It only needs a reason.
        - text: Good day, Mr Lisle.
          leave: true
      repeat: true

  dice:
    - say: Three fishwives are keeping each other awake. Four or better doubles your stake. You have {coins}, and the limit is three.
    - ask: stake
      with:
        prompt: How many coins do you stake?
        most: "{min(coins, 3)}"
      into: stake
    - set: stake = min(stake, min(coins, 3))
    - if: stake < 1
      then:
        - say: They agree that looking is free, and stare until you stop.
        - return
    - set: coins -= stake
    - set: throw = random(1, 6)
    - if: throw >= 4
      then:
        - set: stake *= 2
        - set: coins += stake
        - say: A {throw}. They count {stake} coins into your hand like teeth.
      else:
        - say: A {throw}. It is the first time you have heard anyone laugh here.

  # The game calls this by itself, when the player stands idle.
  gulls:
    - vary:
        - say: A gull lands on the weathercock, thinks better of it, and leaves.
        - say: In a puddle, with no wind on it, rings spread from the middle.
        - say: Somebody yawns, and three people turn to look.
        - when: wind >= 7
          say: The gale drops for a breath, and the note is there behind it.
      order: random

  carrier:
    - say: The carrier leaves within the hour. He does not stop the night in Harne, and he has room for one.
    - choose:
        - text: Let him go without you.
          goto: $last_place
        - text: Climb up. This is no job for an apprentice.
          goto: ending_road

  crossing:
    - do: scene
      with: {place: bay, light: dusk}
    - if: jory_rows
      then:
        - say: Jory rows. Over the first chimneys, he stops whistling.
        - when: jory_knows
          jory: If he's there, tell him it was a very good sleep. No. Tell him I'm sorry.
      else:
        - say: You keep the chapel over the smokehouse. Chimneys slide by under the keel.
    - when: tides
      set: fathoms -= 2
    - say: You make fast to the weathercock, with {fathoms} fathoms under you, and go through your things ({pack}).
    - when: not diving
      say: Nobody has taught you to dive. You will have the breath to get there, and little more.
    - choose:
        - text: Go over the side.
          goto: descent
        - text: Row back. You can't do this.
          goto: ending_road

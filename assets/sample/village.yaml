# Act one: High Harne, where the survivors built again.
sequences:
  causeway:
    - say: The road to Harne runs straight into the sea. A child sits where it goes under, tied by one ankle to the milestone.
      id: opening
      tags: [title_card]
    - pim: It's in case I drop off. Are you the bell person?
      note: Nine years old, and proud of the rope.
    - choose:
        - text: Stand still and listen.
          once: true
          then:
            - take: ear
            - say: Wind. Shingle. And under them, more in the teeth than the ears, one long low note.
        - text: Tell her what is wrong with that bell.
          id: name_the_fault
          requires: ear
          leave: true
          then:
            - say: A bell has a strike and a hum, you tell her. This one is all hum. It is being swung, and nothing is hitting it.
            - pim: It's loud enough when you're asleep.
        - text: I am. Who sent for me?
          leave: true
      repeat: true
    - pim: You want the reeve. Top of the hill, the house with no windows on the sea side.
    - goto: reeve

  reeve:
    - say: The reeve reads her own letter through as if a fool had written it.
    - revoke: letter
    - reeve: I sent for a master founder. Well. Thirty years ago the sea took Low Harne in one night, church and all. Since spring, the church bell has been ringing.
    - reeve: People hear it in their sleep. They get up, and they walk down the old road. We have lost {walkers}.
    - choose:
        - text: Why do they walk towards it?
          once: true
          then:
            - reeve: It is the flood bell. When it rings, you go to the church. We were all very well taught.
        - text: Did it ring on the night of the flood?
          once: true
          then:
            - reeve: No.
              note: Too quickly.
        - text: A master would cost you double.
          once: true
          then:
            - reeve: A master would have waited until I had finished. Four more, then.
            - set: coins += 4
        - text: I'll stop it.
          leave: true
      repeat: true
    - set: coins += 6
    - reeve: Six coins on account. The year's lowest ebb is tomorrow at dusk. I don't need to know how you do it.
    - goto: village

  village:
    - set: last_place = sequence("village")
    - vary:
        - say: High Harne is one street. Every door has a new bolt, on the outside.
        - say: The street again. A man is asleep on his feet, and his wife has him by the belt.
        - say: High Harne watches you go by, red-eyed.
    - choose:
        - text: Look into the chapel.
          call: chapel
        - text: Climb to the net loft.
          call: net_loft
        - text: Borrow the forge.
          call: forge
        - text: Call at the reeve's kitchen.
          when: not confessed
          call: kitchen
        - text: Find a bed for the night.
          when: visits("night") == 0
          goto: night
        - text: Go down to the quay.
          when: visits("night") > 0
          goto: quay
        - text: Ask about the carrier's cart.
          when: visits("night") > 0
          goto: carrier
      repeat: true

  chapel:
    - when: saw_the_wall
      say: The sixty names, and the gap.
    - when: not saw_the_wall
      say: They built it without a tower. Sixty names are cut in the wall. Between Parr and Penny, one more has been chiselled out.
    - grant: saw_the_wall
    - when: not ringers_book
      return:
    - say: It is quiet enough here to read Abel's book. You have {hours} {select(hours == 1, "hour", "hours")} to spend.
    - take: ear
    - choose:
        - text: Study the drawings of the bell. (1 hour)
          when: not reading_bronze
          requires: can_take("reading_bronze")
          then:
            - take: reading_bronze
            - say: He measured her like a suitor. Her tongue is two feet of black iron, with a herring stamped on the ball.
        - text: Learn the peal on the last page. (2 hours)
          when: not alls_well
          requires: can_take("alls_well")
          then:
            - take: alls_well
            - say: Three, a rest, and one. Under it he has written, "All's Well. The best one."
        - text: Shut the book.
          leave: true
      repeat: true

  net_loft:
    - vary:
        - dorcas: Pell. Yes, that Pell. If you've come to spit, there's a queue.
          note: Sixty, and never looks up from the needle.
        - dorcas: You're in my light again.
    - choose:
        - text: Whose name was cut from the chapel wall?
          requires: saw_the_wall
          once: true
          call: abels_story
        - text: Teach me knots. (1 hour)
          when: not knots
          requires: can_take("knots")
          then:
            - take: knots
            - dorcas: That one holds. That one's a wish. Again.
        - text: Teach me to splice. (1 coin, 1 hour)
          when: knots and not splicing
          requires: can_take("splicing")
          then:
            - take: splicing
            - dorcas: Two ends that hate each other, and you tuck until they can't leave. I was married once.
        - text: Mend nets for pay. (1 hour)
          when: knots
          requires: hours >= 1
          then:
            - set: hours -= 1
            - set: coins += 3
            - vary:
                - dorcas: Three coins. It's worth two.
                - dorcas: Three. A slow herring might be fooled.
              order: cycle
        - text: Leave her to it.
          leave: true
      repeat: true

  abels_story:
    - dorcas: My brother's. Abel was the ringer. The sea came over the wall and the bell never sounded, so they say he was drunk, or asleep.
    - dorcas: I saw his lamp go up the tower. I saw the wheel turning against the sky. Over and over, and not a sound.
      id: dorcas_saw_the_wheel
    - choose:
        - text: He was ringing. The bell has no tongue.
          requires: ear
          then:
            - say: The needle stops.
            - dorcas: Thirty years I've thought I went deaf from fright.
        - text: I believe you.
          then:
            - dorcas: That's two of us. We could form a choir.
    - dorcas: Take his book. Read it in the chapel, under their noses. And tell Jory Askew I said to show you the stone.
    - grant: [ringers_book, pells_word]
    - set: pack += "Abel's book"

  forge:
    - once: true
      say: The smith was the second to walk. His apron is on its nail, and his widow sells the charcoal.
    - say: You have {coins} {select(coins == 1, "coin", "coins")}, and {hours} {select(hours == 1, "hour", "hours")} before the ebb.
    - choose:
        - text: Get the feel of iron. (2 coins, 2 hours)
          when: not smithing
          requires: can_take("smithing")
          then:
            - take: smithing
            - say: At the sound of the hammer the widow runs to the door. Then she remembers.
        - text: Practise hanging a clapper. (2 hours)
          when: not hanging
          requires: smithing and knots and hours >= 2
          then:
            - take: hanging
            - say: Strap, pin, wedge. You do it blindfold in the quenching trough until your hands stop asking.
        - text: Make a lamp that burns under water. (2 coins, 1 hour)
          when: smithing and not lamp
          requires: can_take("lamp")
          then:
            - take: lamp
            - set: pack += "lamp"
            - say: A pickle jar, a brass collar and a great deal of pitch.
        - text: Forge the bell a new tongue. (5 coins, 3 hours)
          when: reading_bronze and not tongue
          requires: can_take("new_tongue")
          then:
            - take: new_tongue
            - set: pack += "clapper"
            - say: It is ugly, and true to the ounce. It does not tell you where the old one went.
        - text: Bank the fire.
          leave: true
      repeat: true

  kitchen:
    - vary:
        - say: The reeve is doing accounts. A long lump of iron props the door, blackleaded like the stove.
        - reeve: Is it stopped? Then why are you in my kitchen?
    - choose:
        - text: Where were you, the night of the flood?
          once: true
          then:
            - reeve: Up here at my mother's, with the baby. He had the fever. He had not slept for five nights.
        - text: Do you hear it too?
          once: true
          then:
            - reeve: One would have to sleep.
        - text: There is a herring stamped on your doorstop.
          id: the_doorstop
          requires: reading_bronze
          leave: true
          call: confession
        - text: Good day, Reeve.
          leave: true
      repeat: true

  confession:
    - do: music
      with: {cue: none, fade: 2.5}
    - say: She blots the line she was writing.
    - reeve: It struck the hours. Every time he dropped off, it struck, and he woke and screamed. The doctor said sleep or a coffin.
      note: Level. She has had this ready for thirty years.
    - reeve: I was churchwarden. I had the key. I meant to put it back in the morning.
      id: reeve_confesses
      tags: [close_up]
    - reeve: He slept eleven hours. I have never been so happy. Then I opened the shutters.
    - set: confessed = true
    - choose:
        - text: You let them blame Abel Pell.
          then:
            - reeve: He was dead, and they needed a reeve. It seemed like arithmetic.
        - text: You couldn't have known.
          then:
            - reeve: Not that night. I have known every day since, and held the chisel.
        - text: Tell Dorcas, or I will.
          when: pells_word
          then:
            - reeve: Stop the bell, and I will tell them all.
            - grant: reeves_promise
    - say: You lift the clapper. The door, for the first time in thirty years, swings shut.
    - grant: tongue
    - set: pack += "clapper"

  night:
    - say: The landlady ties you to the bed with a practised hand, and wishes you good night.
    - do: toll
      with: {strokes: 9, heard: asleep}
      tags: [audio]
    - say: It is the loudest thing you have ever heard, and it is perfectly reasonable. There is a flood. You must get to the church.
    - take: ear
    - say: You wake on the floor with a bleeding ankle. Outside, something small goes by in a nightshirt, trailing a chewed rope.
    - choose:
        - text: Go after her.
          then:
            - say: You catch Pim where the road goes under. The water is at her chin. Up ahead, an old man's hat floats off.
            - set: walkers += 1
            - pim: He's so tired, the man ringing. He thinks nobody's coming.
            - grant: carried_pim
        - text: Beat on every door in the street.
          then:
            - say: You wake the village with a saucepan. They form a chain, and bring back Pim and an old man in a hat.
            - say: By morning there are three coins on your step, and no note.
            - set: coins += 3
    - goto: quay

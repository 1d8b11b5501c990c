# There is time to learn about half of this. Nobody draws the edges: they come
# from what each node requires and grants.
trees:
  crafts:
    title: Crafts of Harne
    income: {coins: 1, hours: 1}
    nodes:
      # Bronze
      ear:
        title: A founder's ear
        note: Seven years of sweeping the foundry floor, and listening.
        requires: apprentice
      reading_bronze:
        title: Reading bronze
        note: Know any piece of a bell by its weight and its mark.
        requires: ear and ringers_book
        cost: {hours: 1}
      alls_well:
        title: The All's Well
        note: Three strokes, a rest, and one. It sends everybody home.
        requires: ear and ringers_book
        cost: {hours: 2}
      smithing:
        title: Smithing
        note: Iron is not bronze, but it will listen to reason.
        requires: apprentice
        cost: {coins: 2, hours: 2}
      new_tongue:
        title: A new tongue
        note: The dear way to get a clapper. It spares somebody a question.
        requires: smithing and reading_bronze
        grants: [tongue]
        cost: {coins: 5, hours: 3}
      hanging:
        title: Bell-hanging
        note: Strap, pin and wedge, by touch alone.
        requires: smithing and knots
        cost: {hours: 2}
      lamp:
        title: Sealed lamp
        note: Finds the church without wasting a breath.
        requires: smithing or guild_papers
        cost: {coins: 2, hours: 1}

      # Rope and boat
      knots:
        title: Knots
        note: There are five. Dorcas considers three of them showing off.
        cost: {hours: 1}
      splicing:
        title: Splicing
        note: A line that is long enough, and has no lump to foul.
        requires: knots
        cost: {coins: 1, hours: 1}
      rowing:
        title: Rowing
        note: Face the place you are leaving, and pull.
        cost: {hours: 1}
      tides:
        title: Tides
        note: Dive at dead low water, with less sea overhead.
        cost: {coins: 1, hours: 1}
      soundings:
        title: Soundings
        note: Map the drowned streets with a lead and a lump of tallow.
        requires: knots and rowing
        cost: {hours: 1}
      pilotage:
        title: Pilotage
        note: Cross the bay alone, and leave Jory out of it.
        requires: rowing and (tides or soundings)
        cost: {hours: 1}

      # Two ways down. The village and the Guild will not both teach you.
      swimming:
        title: Swimming
        note: Thought unlucky in Harne, and practised in private.
        cost: {hours: 1}
      long_breath:
        title: The long breath
        note: Mostly a matter of not arguing with your chest.
        requires: swimming
        cost: {hours: 2}
      stone_diving:
        title: Stone diving
        note: The village way. A rock, a rope and a friend.
        requires: long_breath and pells_word and not guild_papers
        grants: [stone_diving, diving]
        cost: {hours: 2}
        data: {air: 3}
      guild_papers:
        title: Guild papers
        note: Whatever you raise is the Guild's, less your tenth.
        requires: met_lisle and not stone_diving
        cost: {coins: 5}
      helmet:
        title: Helmet and hose
        note: The Guild way. Sixty pounds of copper and a receipt.
        requires: guild_papers and (splicing or smithing)
        grants: [helmet, diving]
        cost: {coins: 2, hours: 2}
        data: {air: 3}
      lifting:
        title: Lifting casks
        note: Sink them full, blow them empty, and stand clear.
        requires: helmet and (knots or tides)
        cost: {coins: 2, hours: 2}
      deep_work:
        title: Deep work
        note: Nobody teaches this. It comes on the way down, if you are ready.
        requires: diving and at_least(2, lamp, splicing, tides)
        data: {air: 2}

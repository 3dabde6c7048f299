version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: Hunters start aboard, the Alien hidden in the Ducts, and three Spawn beside it
    rules: [xenohunters.setup.hunters, xenohunters.setup.alien, xenohunters.setup.spawn, xenohunters.setup.roles]
    then:
      round: 1
      phase: hunters
      characters:
        - {id: warlord, status: visible, at: A16, player: blue}
        - {id: armature, status: visible, at: A18, player: blue}
        - {id: ironclad, status: visible, at: C16, player: blue}
        - {id: caduceus, status: visible, at: C18, player: blue}
        - {id: alien, status: hidden, at: DUCTS, player: red}
        - {id: purple-1, status: visible, at: DUCTS, player: red}
        - {id: purple-3, status: visible, at: DUCTS, player: red}
    result: {to_act: [blue]}

  - name: Each hunter is dealt one card from its own deck of twelve
    rules: [xenohunters.setup.deal, xenohunters.setup.decks]
    then:
      characters:
        - {id: warlord, hand: [pulse-rifle]}
        - {id: armature, hand: [motion-tracker]}
        - {id: ironclad, hand: [cutting-torch]}
        - {id: caduceus, hand: [medkit]}
    result: {rolls: [{sides: 12}, {sides: 12}, {sides: 12}, {sides: 12}]}
    views:
      - view:
          decks:
            - {id: military, size: 11}
            - {id: engineering, size: 11}
            - {id: medical, size: 11}
            - {id: science, size: 11}

  - name: Mission 003 deals three cards each, and starts Armature on J14
    rules: [xenohunters.setup.deal, xenohunters.setup.hunters, xenohunters.board.missions]
    new: {board: "003", rolls: null}
    views:
      - view:
          characters: [{id: warlord, at: I1, hand_size: 3}, {id: armature, status: visible, at: J14, hand_size: 3}]

  - name: The game waits for the Alien's eggs
    rules: [xenohunters.setup.eggs]
    new: {setup: {eggs: []}}
    when: {player: blue, type: sprint, character: warlord, to: B14}
    refused: xenohunters.setup.eggs
    result: {to_act: [red]}

  - name: Mission 002 starts when its second egg is placed
    rules: [xenohunters.setup.eggs]
    new: {board: "002", rolls: null, setup: {eggs: []}}
    when: [{player: red, type: place-egg, at: DUCTS}, {player: red, type: place-egg, at: A6}]
    then: {phase: hunters, eggs: [DUCTS, A6], eggs_laid: 0}
    not_legal: [{player: red, type: place-egg, at: A7}]

  - name: No starting egg goes aboard, on a Reactor or in the airlock, or is placed by a hunter
    rules: [xenohunters.setup.eggs, xenohunters.egg.square]
    new: {setup: {eggs: []}}
    when: {player: red, type: place-egg, at: B17}
    refused: xenohunters.setup.eggs
    not_legal:
      - {player: red, type: place-egg, at: J2}
      - {player: red, type: place-egg, at: B15}
      - {player: blue, type: place-egg, at: A1}
    legal: [{player: red, type: place-egg, at: B14}]

  - name: A setup cannot bring more eggs than the mission has
    rules: [xenohunters.setup.eggs]
    new: {setup: {eggs: [A1, A2]}}
    refused: xenohunters.setup.eggs

  - name: Three players share the hunters two and two
    rules: [xenohunters.setup.roles]
    new: {players: [red, blue, green]}
    then:
      characters:
        - {id: warlord, player: blue}
        - {id: armature, player: green}
        - {id: ironclad, player: blue}
        - {id: caduceus, player: green}
        - {id: alien, player: red}

  - name: A table may hand out the roles itself
    rules: [xenohunters.setup.roles]
    new:
      players: [red, blue, green]
      setup: {alien: green, hunters: [{id: armature, player: red}, {id: ironclad, player: red}]}
    then:
      characters:
        - {id: warlord, player: blue}
        - {id: armature, player: red}
        - {id: ironclad, player: red}
        - {id: caduceus, player: blue}
        - {id: alien, player: green}

  - name: Nobody plays on both sides
    rules: [xenohunters.setup.roles]
    new: {setup: {alien: red, hunters: [{id: warlord, player: red}]}}
    refused: xenohunters.setup.roles

  - name: A sixth seat runs the starting Spawn
    rules: [xenohunters.setup.seats]
    new: {players: [red, blue, green, yellow, purple, orange]}
    then: {characters: [{id: caduceus, player: purple}, {id: alien, player: red}, {id: purple-1, player: orange}]}

  - name: There is no role for a sixth seat without starting Spawn
    rules: [xenohunters.setup.seats]
    new: {players: [red, blue, green, yellow, purple, orange], options: {starting_spawn: none}}
    refused: xenohunters.setup.seats
    says: [orange]

  - name: With starting_spawn=must-hatch the Spawn can hatch in the first round
    rules: [xenohunters.setup.spawn]
    new: {options: {starting_spawn: must-hatch}}
    when: [{player: blue, type: done}, {player: red, type: hatch, egg: DUCTS, brood: [purple-1]}]
    then: {characters: [{id: purple-1, status: visible, at: DUCTS}, {id: purple-2, status: unhatched, at: null}]}

  - name: With starting_spawn=none the Alien is alone
    rules: [xenohunters.setup.spawn]
    new: {options: {starting_spawn: none}}
    when: [{player: blue, type: done}, {player: red, type: vent, character: purple-1, to: A6}]
    refused: xenohunters.turn.control
    says: [no purple-1]

  - name: Ironclad's four numbers give him 9 health and Speed 4
    rules: [xenohunters.stats.hunters]
    given: {characters: [{id: ironclad, at: E6}]}
    views: [{view: {characters: [{id: ironclad, health: 9}]}}]
    legal: [{player: blue, type: sneak, character: ironclad, to: E10}]
    not_legal: [{player: blue, type: sneak, character: ironclad, to: E11}]

  - name: The other stat order gives him Speed 6 and room for 4 cards
    rules: [xenohunters.stats.hunters]
    new: {options: {stat_order: aim-health-speed-carry}}
    given: {characters: [{id: ironclad, at: I8, hand: [bomb, bomb, detonator, detonator]}]}
    legal: [{player: blue, type: sneak, character: ironclad, to: I14}]
    not_legal:
      - {player: blue, type: rummage, character: ironclad}
      - {player: blue, type: sneak, character: ironclad, to: J14}

  - name: The Alien has 8 health and Speed 5, and a Spawn has 2 and 4
    rules: [xenohunters.stats.xenos]
    given: {phase: xenos, characters: [{id: alien, at: E6}, {id: purple-1, at: I8}]}
    views: [{view: {characters: [{id: alien, health: 8}, {id: purple-1, health: 2}]}}]
    legal:
      - {player: red, type: sneak, character: alien, to: E11}
      - {player: red, type: scuttle, character: purple-1, to: I12}
    not_legal:
      - {player: red, type: sneak, character: alien, to: E12}
      - {player: red, type: scuttle, character: purple-1, to: I13}

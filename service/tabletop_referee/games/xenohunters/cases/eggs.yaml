version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: The Alien lays next to itself and stays hidden, but all see the egg
    rules: [xenohunters.egg.lay, xenohunters.egg.public]
    given: {phase: xenos, characters: [{id: alien, at: B2}]}
    when: {player: red, type: lay, character: alien, at: B3}
    then: {eggs_laid: 1, characters: [{id: alien, status: hidden, actions: 2}]}
    views: [{player: blue, view: {eggs: [DUCTS, B3]}}]
    not_legal:
      - {player: red, type: lay, character: alien, at: B4}
      - {player: red, type: lay, character: alien, at: B2}
      - {player: red, type: lay, character: alien, at: DUCTS}

  - name: No egg is laid on a Reactor
    rules: [xenohunters.egg.lay]
    given: {phase: xenos, characters: [{id: alien, at: J4}]}
    when: {player: red, type: lay, character: alien, at: J3}
    refused: xenohunters.egg.lay

  - name: No egg is laid aboard
    rules: [xenohunters.egg.lay]
    given: {phase: xenos, characters: [{id: alien, status: visible, at: B15}]}
    when: {player: red, type: lay, character: alien, at: B16}
    refused: xenohunters.egg.lay

  - name: In the Ducts an egg joins the others, and reveals nobody
    rules: [xenohunters.egg.lay, xenohunters.egg.square, xenohunters.egg.public]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: DUCTS}]}
    when: {player: red, type: lay, character: alien, at: DUCTS}
    then: {eggs: [DUCTS, DUCTS], characters: [{id: caduceus, status: hidden}, {id: alien, status: hidden}]}

  - name: A hunter hidden on the new egg's square is revealed and gives way
    rules: [xenohunters.egg.public]
    given: {phase: xenos, characters: [{id: alien, at: B2}, {id: warlord, status: hidden, at: B3}]}
    when: {player: red, type: lay, character: alien, at: B3}
    then: {characters: [{id: warlord, status: visible, at: A3}]}

  - name: There is no seventh Lay
    rules: [xenohunters.egg.limit]
    given: {phase: xenos, eggs_laid: 5}
    when: [{player: red, type: lay, character: alien, at: DUCTS}, {player: red, type: lay, character: alien, at: DUCTS}]
    refused: xenohunters.egg.limit

  - name: With egg_limit=six-at-once only the markers count
    rules: [xenohunters.egg.limit]
    new: {options: {egg_limit: six-at-once}}
    given: {phase: xenos, eggs_laid: 6, eggs: [A1, A2, A3, A4, B1]}
    when: [{player: red, type: lay, character: alien, at: DUCTS}, {player: red, type: lay, character: alien, at: DUCTS}]
    refused: xenohunters.egg.limit
    then: {eggs_laid: 7}

  - name: No egg goes in the airlock or under a visible character
    rules: [xenohunters.egg.square]
    given: {phase: xenos, characters: [{id: alien, at: B14}, {id: warlord, at: A14}]}
    when: {player: red, type: lay, character: alien, at: B15}
    refused: xenohunters.egg.square
    not_legal: [{player: red, type: lay, character: alien, at: A14}]

  - name: A hunter cannot cross an egg
    rules: [xenohunters.egg.square]
    given: {eggs: [B5], characters: [{id: warlord, at: B4}]}
    when: {player: blue, type: sprint, character: warlord, path: [B5, B6]}
    refused: xenohunters.egg.square

  - name: A Xeno may cross an egg but not stop on it
    rules: [xenohunters.egg.square]
    given: {phase: xenos, eggs: [B5], characters: [{id: purple-1, at: B4}]}
    legal: [{player: red, type: scuttle, character: purple-1, path: [B5, B6]}]
    not_legal: [{player: red, type: scuttle, character: purple-1, to: B5}]

  - name: A slain Alien hatches in the next phase, visible and whole, with two actions left
    rules: [xenohunters.hatch.alien, xenohunters.hatch.timing, xenohunters.death.xeno]
    given: {eggs: [K12], characters: [{id: alien, status: visible, at: B3, damage: 7}, {id: warlord, at: B2}]}
    when:
      - {player: blue, type: strike, character: warlord, target: alien}
      - {player: blue, type: done}
      - {player: red, type: hatch, egg: K12, brood: [alien]}
    rolls: [2]
    then: {eggs: [], characters: [{id: alien, status: visible, at: K12, damage: 0, actions: 2}]}

  - name: A living Alien cannot hatch
    rules: [xenohunters.hatch.alien]
    given: {phase: xenos}
    when: {player: red, type: hatch, egg: DUCTS, brood: [alien]}
    refused: xenohunters.hatch.alien

  - name: A dead Spawn may wait a round before it hatches
    rules: [xenohunters.hatch.spawn, xenohunters.hatch.timing]
    given: {phase: xenos, eggs: [B2], characters: [{id: purple-1, status: dead, at: null}]}
    when:
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: hatch, egg: B2, brood: [purple-1]}
    then: {eggs: [], characters: [{id: purple-1, status: visible, at: B2, actions: 1}]}

  - name: The Alien takes the egg's square, and the Spawn those that the seat chose
    rules: [xenohunters.hatch.together, xenohunters.hatch.brood]
    given:
      phase: xenos
      eggs: [B2]
      characters:
        - {id: alien, status: dead, at: null}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: dead, at: null}
    when: {player: red, type: hatch, egg: B2, brood: [purple-1, alien, purple-2], squares: [C2, B1]}
    then: {characters: [{id: alien, at: B2}, {id: purple-1, at: C2}, {id: purple-2, at: B1}]}

  - name: A brood needs a free square each, next to the egg
    rules: [xenohunters.hatch.brood]
    given:
      phase: xenos
      eggs: [A1]
      characters:
        - {id: warlord, at: A2}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: dead, at: null}
        - {id: purple-3, status: dead, at: null}
    when: {player: red, type: hatch, egg: A1, brood: [purple-1, purple-2, purple-3]}
    refused: xenohunters.hatch.brood
    legal: [{player: red, type: hatch, egg: A1, brood: [purple-1, purple-2]}]
    not_legal:
      - {player: red, type: hatch, egg: A1, brood: [purple-1, purple-2], squares: [B2]}
      - {player: red, type: hatch, egg: A1, brood: [purple-1, purple-1]}

  - name: "One egg left: the Alien and three Spawn come back from it together"
    rules: [xenohunters.end.eggs-count, xenohunters.hatch.brood]
    given:
      characters:
        - {id: alien, status: dead, at: null}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: dead, at: null}
        - {id: purple-3, status: dead, at: null}
    when:
      - {player: blue, type: done}
      - {player: red, type: hatch, egg: DUCTS, brood: [alien, purple-1, purple-2, purple-3]}
    then:
      eggs: []
      characters:
        - {id: alien, status: visible, at: DUCTS, actions: 2}
        - {id: purple-1, status: visible, at: DUCTS, actions: 1}
        - {id: purple-3, status: visible, at: DUCTS, actions: 1}

  - name: A brood in the Ducts is five at most
    rules: [xenohunters.hatch.brood]
    given:
      characters:
        - {id: warlord, at: B2, damage: 7, hand: [frag-grenade]}
        - {id: alien, status: dead, at: null}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: dead, at: null}
        - {id: purple-3, status: dead, at: null}
    when:
      - {player: blue, type: use, character: warlord, card: frag-grenade, at: B2}
      - {player: blue, type: done}
      - {player: red, type: hatch, egg: DUCTS, brood: [alien, purple-1, purple-2, purple-3, red-1, red-2]}
    rolls: [6]
    refused: xenohunters.hatch.brood
    legal: [{player: red, type: hatch, egg: DUCTS, brood: [alien, purple-1, purple-2, purple-3, red-1]}]

  - name: Without an egg nothing hatches
    rules: [xenohunters.hatch.needs-egg]
    given: {phase: xenos, eggs: [], characters: [{id: alien, status: dead, at: null}]}
    when: {player: red, type: hatch, egg: DUCTS, brood: [alien]}
    refused: xenohunters.hatch.needs-egg

  - name: Another seat's Spawn wait for the Alien's leave
    rules: [xenohunters.hatch.consent]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos}
    when: {player: green, type: hatch, egg: B2, brood: [purple-1, purple-2], squares: [B3]}
    then: {eggs: [B2], characters: [{id: purple-1, status: unhatched}]}
    result: {to_act: [red]}

  - name: Given leave, they hatch where their own seat chose
    rules: [xenohunters.hatch.consent]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos}
    when:
      - {player: green, type: hatch, egg: B2, brood: [purple-1, purple-2], squares: [B3]}
      - {player: red, type: permit, allow: true}
    then: {eggs: [], characters: [{id: purple-1, at: B2}, {id: purple-2, at: B3}]}

  - name: A seat that is denied pays nothing, and cannot ask again that phase
    rules: [xenohunters.hatch.asking]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos}
    when:
      - {player: green, type: hatch, egg: B2, brood: [purple-1]}
      - {player: red, type: permit, allow: false}
      - {player: green, type: hatch, egg: B2, brood: [purple-2]}
    refused: xenohunters.hatch.asking
    then: {eggs: [B2], characters: [{id: purple-1, status: unhatched, actions: 2}]}

  - name: It may ask again next round
    rules: [xenohunters.hatch.asking]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos}
    when:
      - {player: green, type: hatch, egg: B2, brood: [purple-1]}
      - {player: red, type: permit, allow: false}
      - {player: green, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
    legal: [{player: green, type: hatch, egg: B2, brood: [purple-1]}]

  - name: A seat named in the Alien's brood chooses its own squares
    rules: [xenohunters.hatch.asking, xenohunters.hatch.consent]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos, characters: [{id: alien, status: dead, at: null}]}
    when:
      - {player: red, type: hatch, egg: B2, brood: [alien, purple-1]}
      - {player: green, type: join, accept: true, squares: [C2]}
    then: {characters: [{id: alien, at: B2}, {id: purple-1, at: C2}]}

  - name: If it declines, the rest hatch without it
    rules: [xenohunters.hatch.asking]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos, characters: [{id: alien, status: dead, at: null}]}
    when: [{player: red, type: hatch, egg: B2, brood: [alien, purple-1]}, {player: green, type: join, accept: false}]
    then: {eggs: [], characters: [{id: alien, at: B2}, {id: purple-1, status: unhatched, actions: 2}]}

  - name: If the Alien stays out of a Spawn's brood, the Spawn takes the egg's square
    rules: [xenohunters.hatch.asking, xenohunters.hatch.brood]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos, characters: [{id: alien, status: dead, at: null}]}
    when:
      - {player: green, type: hatch, egg: B2, brood: [purple-1, alien], squares: [C2]}
      - {player: red, type: permit, allow: true}
      - {player: red, type: join, accept: false}
    then: {characters: [{id: alien, status: dead, at: null}, {id: purple-1, at: B2}]}

  - name: A brood of other seats' Xenos alone is refused
    rules: [xenohunters.hatch.asking]
    new: {players: [red, blue, green], setup: {spawn: green, eggs: [B2]}, options: {starting_spawn: must-hatch}}
    given: {phase: xenos}
    when: {player: red, type: hatch, egg: B2, brood: [purple-1]}
    refused: xenohunters.hatch.asking

version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: Pulse Rifle does 2 at any range
    rules: [xenohunters.gear.cards, xenohunters.combat.ranged]
    given: {characters: [{id: warlord, status: hidden, at: B1}, {id: alien, status: visible, at: B14}]}
    when: {player: blue, type: use, character: warlord, card: pulse-rifle, target: alien}
    rolls: [2]
    then: {characters: [{id: alien, damage: 2}, {id: warlord, status: visible}]}

  - name: Railgun does 3 at any range, to a hidden enemy too
    rules: [xenohunters.gear.cards, xenohunters.combat.blind]
    given: {characters: [{id: warlord, at: B1, hand: [railgun]}, {id: alien, at: B14}]}
    when: {player: blue, type: use, character: warlord, card: railgun, at: B14}
    rolls: [2]
    then: {characters: [{id: alien, status: visible, damage: 3}]}

  - name: Shotgun does 4 within two king steps
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: warlord, at: A1, hand: [shotgun, shotgun]}, {id: alien, status: visible, at: C3}]}
    when: {player: blue, type: use, character: warlord, card: shotgun, target: alien}
    rolls: [2]
    then: {characters: [{id: alien, damage: 4}]}
    not_legal: [{player: blue, type: use, character: warlord, card: shotgun, at: A4}]

  - name: Frag Grenade does 2 to everything on five squares, with one roll
    rules: [xenohunters.gear.cards, xenohunters.combat.targets]
    given:
      eggs: [A4]
      seals: [{id: B5, damage: 0}]
      characters:
        - {id: warlord, at: B1, hand: [frag-grenade]}
        - {id: alien, at: B4}
        - {id: armature, status: hidden, at: C4}
        - {id: purple-1, at: B3}
        - {id: purple-2, at: A3}
    when: {player: blue, type: use, character: warlord, card: frag-grenade, at: B4}
    rolls: [2]
    then:
      eggs: []
      seals: [{id: B5, damage: 2}]
      characters:
        - {id: alien, status: visible, damage: 2}
        - {id: armature, status: visible, damage: 2}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, damage: 0}

  - name: A Frag Grenade that misses still reveals, and none flies five squares
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: warlord, at: B1, hand: [frag-grenade, frag-grenade]}, {id: alien, at: B6}]}
    when: {player: blue, type: use, character: warlord, card: frag-grenade, at: B5}
    rolls: [1]
    then: {characters: [{id: alien, status: visible, damage: 0}]}
    not_legal: [{player: blue, type: use, character: warlord, card: frag-grenade, at: B6}]

  - name: Combat Armour absorbs 3 damage in all, however many are worn
    rules: [xenohunters.gear.cards]
    given:
      characters:
        - {id: warlord, at: B2, hand: [combat-armour, combat-armour]}
        - {id: alien, at: B3}
        - {id: purple-1, at: B1}
    when:
      - {player: blue, type: use, character: warlord, card: combat-armour}
      - {player: blue, type: use, character: warlord, card: combat-armour}
      - {player: blue, type: done}
      - {player: red, type: bite, character: purple-1, target: warlord}
      - {player: red, type: claw, character: alien, target: warlord}
    rolls: [3, 3]
    then: {characters: [{id: warlord, damage: 1, armour: null}]}

  - name: Combat Armour is no help in a blast
    rules: [xenohunters.gear.cards]
    given: {bombs: [B3], characters: [{id: warlord, at: B2, armour: 3, hand: [detonator]}]}
    when: {player: blue, type: use, character: warlord, card: detonator, at: B3}
    then: {characters: [{id: warlord, status: dead, at: null, hand: []}]}

  - name: Cutting Torch destroys a seal or an egg next to it, with no roll
    rules: [xenohunters.gear.cards, xenohunters.gear.noise]
    given:
      eggs: [A4, DUCTS]
      seals: [{id: B5, damage: 0}]
      characters: [{id: ironclad, status: hidden, at: B4, hand: [cutting-torch, cutting-torch]}]
    when:
      - {player: blue, type: use, character: ironclad, card: cutting-torch, at: B5}
      - {player: blue, type: use, character: ironclad, card: cutting-torch, at: A4}
    then: {eggs: [DUCTS], seals: [], characters: [{id: ironclad, status: visible}]}

  - name: Cutting Torch needs something to cut
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: ironclad, at: B4}]}
    when: {player: blue, type: use, character: ironclad, card: cutting-torch, at: B5}
    refused: xenohunters.gear.cards

  - name: Medkit removes up to 3 damage from a neighbour or its user
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: caduceus, at: B2, damage: 1, hand: [medkit, medkit]}, {id: warlord, at: B3, damage: 5}]}
    when:
      - {player: blue, type: use, character: caduceus, card: medkit, target: warlord}
      - {player: blue, type: use, character: caduceus, card: medkit}
    then: {characters: [{id: warlord, damage: 2}, {id: caduceus, damage: 0}]}

  - name: Medkit reaches no hidden or distant hunter, and no Xeno
    rules: [xenohunters.gear.cards]
    given:
      characters:
        - {id: caduceus, at: B2}
        - {id: warlord, status: hidden, at: B3}
        - {id: armature, at: B4}
        - {id: purple-1, at: B1}
    not_legal:
      - {player: blue, type: use, character: caduceus, card: medkit, target: warlord}
      - {player: blue, type: use, character: caduceus, card: medkit, target: armature}
      - {player: blue, type: use, character: caduceus, card: medkit, target: purple-1}

  - name: Adrenaline gives 2 actions, once a round
    rules: [xenohunters.gear.cards]
    given: {round: 2, characters: [{id: caduceus, hand: [adrenaline, adrenaline]}]}
    when:
      - {player: blue, type: use, character: caduceus, card: adrenaline}
      - {player: blue, type: use, character: caduceus, card: adrenaline}
    refused: xenohunters.gear.cards
    then: {characters: [{id: caduceus, actions: 3}]}

  - name: Adrenaline wears off with the round
    rules: [xenohunters.gear.cards]
    given: {round: 2, characters: [{id: caduceus, hand: [adrenaline, adrenaline]}]}
    when:
      - {player: blue, type: use, character: caduceus, card: adrenaline}
      - {player: blue, type: done}
      - {player: red, type: done}
    then: {characters: [{id: caduceus, actions: 2}]}
    legal: [{player: blue, type: use, character: caduceus, card: adrenaline}]

  - name: Focus Serum makes one attack hit, however many are taken
    rules: [xenohunters.gear.cards]
    given:
      characters: [{id: caduceus, at: B2, hand: [focus-serum, focus-serum]}, {id: alien, status: visible, at: B3}]
    when:
      - {player: blue, type: use, character: caduceus, card: focus-serum}
      - {player: blue, type: use, character: caduceus, card: focus-serum}
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: strike, character: caduceus, target: alien}
      - {player: blue, type: strike, character: caduceus, target: alien}
    rolls: [1]
    then: {characters: [{id: alien, damage: 1}, {id: caduceus, focused: false}]}

  - name: Focus is kept when an attack finds nothing to roll against
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: caduceus, at: B2, focused: true}]}
    when: {player: blue, type: strike, character: caduceus, at: B3}
    then: {characters: [{id: caduceus, focused: true}]}

  - name: Teleporter reveals its user, and jumps eight squares through walls
    rules: [xenohunters.gear.cards, xenohunters.gear.noise]
    given: {round: 2, characters: [{id: armature, status: hidden, at: A1, hand: [teleporter]}]}
    when: {player: blue, type: use, character: armature, card: teleporter, at: I9}
    then: {characters: [{id: armature, status: visible, at: I9}]}
    events: [{type: revealed, at: A1}, {type: moved, from: A1, to: I9}]

  - name: Teleporter reaches only free Station squares within eight
    rules: [xenohunters.gear.cards]
    given: {round: 2, characters: [{id: armature, at: A13, hand: [teleporter]}, {id: purple-1, at: A12}]}
    not_legal:
      - {player: blue, type: use, character: armature, card: teleporter, at: J13}
      - {player: blue, type: use, character: armature, card: teleporter, at: B17}
      - {player: blue, type: use, character: armature, card: teleporter, at: B15}
      - {player: blue, type: use, character: armature, card: teleporter, at: A12}
      - {player: blue, type: use, character: armature, card: teleporter, at: DUCTS}

  - name: Hacking Tool removes any seal, and seals any door
    rules: [xenohunters.gear.cards]
    given: {seals: [{id: K6, damage: 0}], characters: [{id: armature, hand: [hacking-tool, hacking-tool]}]}
    when:
      - {player: blue, type: use, character: armature, card: hacking-tool, at: K6}
      - {player: blue, type: use, character: armature, card: hacking-tool, at: H2}
    then: {seals: {exactly: [{id: H2, damage: 0}]}}

  - name: Hacking Tool is cancelled by someone in the doorway, and seals no Vent
    rules: [xenohunters.gear.cards, xenohunters.seal.occupied]
    given: {characters: [{id: armature, hand: [hacking-tool]}, {id: alien, at: H2}]}
    when: {player: blue, type: use, character: armature, card: hacking-tool, at: H2}
    then: {seals: [], characters: [{id: armature, hand: [hacking-tool], actions: 2}, {id: alien, status: visible}]}
    not_legal: [{player: blue, type: use, character: armature, card: hacking-tool, at: K6}]

  - name: Search AI takes a card from anywhere in its deck, and shuffles that deck
    rules: [xenohunters.gear.cards]
    given: {under: [bomb, bomb, medkit, bomb], characters: [{id: armature, hand: [search-ai]}]}
    when: {player: blue, type: use, character: armature, card: search-ai, find: bomb}
    then: {under: [medkit, search-ai], characters: [{id: armature, hand: [bomb]}]}

  - name: Search AI is spent even if every such card is held
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: armature, hand: [search-ai]}, {id: ironclad, hand: [bomb, bomb, bomb]}]}
    when: {player: blue, type: use, character: armature, card: search-ai, find: bomb}
    then: {characters: [{id: armature, hand: [], actions: 1}]}
    events: [{type: searched, deck: engineering, found: false}]

  - name: Search AI cannot find another
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: armature, hand: [search-ai]}]}
    when: {player: blue, type: use, character: armature, card: search-ai, find: search-ai}
    refused: xenohunters.gear.cards

  - name: Motion Tracker tells everyone where the Alien is, and it stays hidden
    rules: [xenohunters.gear.cards]
    given: {characters: [{id: alien, at: G7}]}
    when: {player: blue, type: use, character: armature, card: motion-tracker}
    events: [{type: located, character: alien, places: [G7], seen_by: null}]
    then: {characters: [{id: alien, status: hidden, last_seen: [G7]}]}
